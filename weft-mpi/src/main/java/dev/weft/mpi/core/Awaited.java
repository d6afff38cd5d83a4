package dev.weft.mpi.core;

import static dev.weft.mpi.trace.Wait.Subject.NONE;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Observer;
import dev.weft.fabric.engine.Routine;
import dev.weft.fabric.engine.Snapshot;
import dev.weft.fabric.transport.PeerId;
import dev.weft.mpi.error.CallSite;
import dev.weft.mpi.trace.Collective;
import dev.weft.mpi.trace.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Says, in ranks, tags and communicators, what the calling thread is about to sleep for. */
final class Awaited {
  private record Part(String words, Wait.Subject subject) {}

  private final LocalRank local;
  private final Map<Routine, Collective> requests;

  Awaited(LocalRank local, Map<Routine, Collective> requests) {
    this.local = local;
    this.requests = requests;
  }

  Wait describe(Observer.Sleep sleep) {
    List<Part> parts = new ArrayList<>();
    StringJoiner words = new StringJoiner(sleep.needsAll() ? "; and " : "; or ");
    for (Snapshot.Item item : sleep.operations()) {
      parts.add(item.role() == Snapshot.Role.ROUTINE ? ofRoutine(item) : ofMessage(item));
      words.add(parts.getLast().words);
    }
    if (sleep.count() > parts.size()) {
      words.add((sleep.count() - parts.size()) + " more");
    }
    return new Wait(CallSite.here(), words.toString(), parts.getFirst().subject, sleep.spunNanos());
  }

  private Part ofRoutine(Snapshot.Item item) {
    Routine routine = item.routine();
    if (routine instanceof Survival) {
      Context agreeing = local.contexts().ofArrival(item.tag());
      String name = agreeing == null ? "" : agreeing.name();
      return new Part("the survivors" + on(name), new Wait.Subject("", NONE, NONE, name, "", NONE));
    }
    Collective request = routine == null ? null : requests.get(routine);
    if (request != null) {
      return new Part(
          request.kind() + " request #" + request.number() + " on " + request.communicator(),
          new Wait.Subject(
              "", NONE, NONE, request.communicator(), request.kind(), request.number()));
    }
    Context context = routine instanceof Undertaking undertaking ? undertaking.context() : null;
    String name = context == null ? "" : context.name();
    Kind purpose = context == null ? null : context.purpose();
    String what =
        purpose == Kind.WINDOW ? "a window" : purpose == Kind.POOL ? "tasks" : "a request";
    return new Part(what + on(name), new Wait.Subject("", NONE, NONE, name, "", NONE));
  }

  private Part ofMessage(Snapshot.Item item) {
    boolean isAny = item.peer() == PeerId.ANY;
    String peer = isAny ? "any rank" : local.acquaintances.name(item.peer());
    String words =
        switch (item.role()) {
              case SEND -> "send to ";
              case PROBE -> "probe from ";
              case ACCESS -> "access to ";
              default -> "recv from ";
            }
            + peer;
    Context context = contextOf(item);
    if (context == null) {
      return new Part(words, new Wait.Subject(peer, NONE, NONE, "", "", NONE));
    }
    int rank = isAny ? NONE : context.members().rankInGroup(item.peer(), context.lowSize());
    String name = context.name();
    if (Tags.isPointToPoint(item.tag())) {
      int tag = item.ignore() == 0 ? Tags.tag(item.tag()) : NONE;
      return new Part(
          words + (tag == NONE ? ", any tag," : ", tag " + tag + ",") + on(name),
          new Wait.Subject(peer, rank, tag, name, "", NONE));
    }
    // A request has a number in its tag. This thread is inside the last blocking collective.
    String kind = "";
    int number = NONE;
    if (Tags.isBlocking(item.tag())) {
      Context.Standing standing = context.standing();
      kind = Objects.requireNonNull(Signature.kind(standing.last())).label;
      number = standing.entered();
      words += ", in " + kind + " #" + number;
    } else if (Tags.isOfRequest(item.tag())) {
      number = Tracing.numberOfRequest(item.tag());
      words += ", in request #" + number;
    }
    return new Part(words + on(name), new Wait.Subject(peer, rank, NONE, name, kind, number));
  }

  private @Nullable Context contextOf(Snapshot.Item item) {
    if (item.role() == Snapshot.Role.ACCESS || (item.flags() & Engine.UNTAGGED) != 0) {
      return null;
    }
    return item.role() == Snapshot.Role.SEND
        ? local.contexts().ofSend(item.peer(), item.tag())
        : local.contexts().ofArrival(item.tag());
  }

  private static String on(String communicator) {
    return communicator.isEmpty() ? "" : " on " + communicator;
  }
}
