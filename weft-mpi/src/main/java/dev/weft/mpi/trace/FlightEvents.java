package dev.weft.mpi.trace;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.EventType;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Threshold;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** The events of Flight Recorder. Their names and fields are a promise to whoever reads them. */
@SuppressWarnings({"unused", "UnusedVariable", "NullAway.Init"}) // The recorder reads the fields.
final class FlightEvents {
  @Category("Weft")
  private abstract static class RankEvent extends Event {
    @Label("Job")
    @Description("1, or more for a job that was spawned")
    int job;

    @Label("Rank")
    @Description("In its world")
    int rank;
  }

  @Name("dev.weft.Wait")
  @Label("Blocked Wait")
  @Description("A call slept until other ranks had done their part")
  @Threshold("1 ms")
  private static final class WaitEvent extends RankEvent {
    @Label("Call")
    String call;

    @Label("Source Line")
    String line;

    @Label("Waits For")
    String awaited;

    @Label("Peer")
    String peer;

    @Label("Peer's Rank")
    @Description("In the communicator, or -1")
    int peerRank;

    @Label("Tag")
    @Description("-1 for any or none")
    int tag;

    @Label("Communicator")
    String communicator;

    @Label("Collective")
    String collective;

    @Label("Collective's Number")
    int number;

    @Label("Spinning")
    @Description("How long the call had waited before this event began")
    @Timespan
    long spinning;
  }

  private abstract static class AnyCollectiveEvent extends RankEvent {
    @Label("Kind")
    String kind;

    @Label("Number")
    @Description("On its communicator, from 1")
    int number;

    @Label("Communicator")
    String communicator;

    @Label("Call")
    String call;
  }

  @Name("dev.weft.Collective")
  @Label("Collective")
  @Description("A blocking collective")
  @Threshold("1 ms")
  private static final class CollectiveEvent extends AnyCollectiveEvent {}

  @Name("dev.weft.CollectiveRequest")
  @Label("Collective Request")
  @Description("A non-blocking or persistent collective, from its start until it was done")
  @Threshold("1 ms")
  @StackTrace(false)
  private static final class RequestEvent extends AnyCollectiveEvent {}

  @Name("dev.weft.Connection")
  @Label("Connection")
  @Description("The link to a peer was opened, closed or lost")
  @StackTrace(false)
  private static final class ConnectionEvent extends RankEvent {
    @Label("Change")
    String change;

    @Label("Peer")
    String peer;

    @Label("Route")
    String route;

    @Label("Detail")
    String detail;
  }

  private final EventType waits = EventType.getEventType(WaitEvent.class);
  private final EventType collectives = EventType.getEventType(CollectiveEvent.class);
  private final EventType requests = EventType.getEventType(RequestEvent.class);
  private final EventType connections = EventType.getEventType(ConnectionEvent.class);
  private final Recorder.Author author;
  private final Chores chores;

  FlightEvents(Recorder.Author author, Chores chores) {
    this.author = author;
    this.chores = chores;
  }

  boolean isAnyEnabled() {
    return waits.isEnabled()
        || collectives.isEnabled()
        || requests.isEnabled()
        || connections.isEnabled();
  }

  @Nullable Runnable begin(Wait wait) {
    if (!waits.isEnabled()) {
      return null;
    }
    WaitEvent event = begun(new WaitEvent());
    event.call = wait.site().method();
    event.line = wait.site().place();
    event.awaited = wait.awaited();
    event.peer = wait.first().peer();
    event.peerRank = wait.first().peerRank();
    event.tag = wait.first().tag();
    event.communicator = wait.first().communicator();
    event.collective = wait.first().collective();
    event.number = wait.first().number();
    event.spinning = wait.spunNanos();
    return () -> event.commit();
  }

  @Nullable Runnable begin(Collective collective) {
    if (!(collective.isBlocking() ? collectives : requests).isEnabled()) {
      return null;
    }
    AnyCollectiveEvent event =
        begun(collective.isBlocking() ? new CollectiveEvent() : new RequestEvent());
    event.kind = collective.kind();
    event.number = collective.number();
    event.communicator = collective.communicator();
    event.call = collective.call();
    return collective.isBlocking() ? () -> event.commit() : () -> commitLater(event);
  }

  void mark(Connection connection) {
    if (connections.isEnabled()) {
      ConnectionEvent event = begun(new ConnectionEvent());
      event.change = connection.change().word();
      event.peer = connection.peer();
      event.route = connection.route();
      event.detail = connection.detail();
      commitLater(event);
    }
  }

  private <E extends RankEvent> E begun(E event) {
    event.job = author.job();
    event.rank = author.rank();
    event.begin();
    return event;
  }

  private void commitLater(Event event) {
    event.end();
    if (event.shouldCommit()) {
      chores.add(event::commit);
    }
  }
}
