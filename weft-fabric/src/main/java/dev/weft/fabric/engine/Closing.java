package dev.weft.fabric.engine;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.transport.Transport;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The steps by which an endpoint closes, once it accepts no more operations. */
final class Closing {
  /** Nothing wakes a follower for these conditions, so it looks this often. */
  private static final long RECHECK_NANOS = 2_000_000;

  /** How long closing may take before the peers are told that it has begun. */
  private static final long QUIET_NANOS = 10_000_000;

  /** How long one step may take before the user is told whom it waits for. */
  private static final long SLOW_NANOS = 5_000_000_000L;

  private final long self;
  private final List<Transport> transports;
  private final Protocol protocol;
  private final Contacts contacts;
  private final Waiting waiting;
  private final Platform platform;

  private boolean hasDeadline;
  private long deadlineNanos;
  private boolean late;
  private boolean reported;

  Closing(
      long self,
      List<Transport> transports,
      Protocol protocol,
      Contacts contacts,
      Waiting waiting,
      Platform platform) {
    this.self = self;
    this.transports = transports;
    this.protocol = protocol;
    this.contacts = contacts;
    this.waiting = waiting;
    this.platform = platform;
  }

  /** Sets a deadline, unless there is a sooner one. */
  void limit(long timeoutNanos) {
    long now = platform.nanoTime();
    if (timeoutNanos != Platform.FOREVER && (!hasDeadline || timeoutNanos < deadlineNanos - now)) {
      hasDeadline = true;
      deadlineNanos = now + timeoutNanos;
    }
  }

  /** Whether the deadline passed before everything had been delivered. */
  boolean wasLate() {
    return late;
  }

  void run() {
    contacts.expectLosses();
    protocol.sleepers.news.ofContact();
    late = !(deliverOrCancel() && sayGoodbye());
    if (late) {
      abandon();
    }
    waiting.stop();
    protocol.sleepers.news.happened();
    protocol.sleepers.close();
    transports.forEach(Transport::close);
  }

  /** Ends every operation. Afterwards no peer reads or writes the application's memory. */
  private boolean deliverOrCancel() {
    Failure closed = Failure.of(Failure.Kind.CLOSED, self);
    protocol.tagged.close(closed);
    protocol.untagged.close(closed);
    protocol.regions.close();
    protocol.peers.all().forEach(HeaderWindow::waive);
    if (!awaitThat(() -> protocol.outbox.backlogSize() == 0)) {
      return false;
    }
    for (Operation operation : protocol.rendezvous.operations()) {
      if (operation.role == Operation.SEND && (operation.flags & Engine.DETACHED) == 0) {
        operation.takenBackByClose = true;
        protocol.sender.cancel(operation);
      }
    }
    if (waiting.await(when(protocol::isIdle), QUIET_NANOS)) {
      return true;
    }
    tellOfLeaving();
    return awaitThat(protocol::isIdle);
  }

  /** A peer may be putting off the receive that this waits for until it has had another message. */
  private void tellOfLeaving() {
    for (Peer peer : protocol.peers.all()) {
      protocol.outbox.control(peer, Frames.LEAVING, 0, 0);
    }
  }

  /** Every peer whose frame was accepted is known by the time of the goodbyes, so none waits on. */
  private boolean sayGoodbye() {
    transports.forEach(Transport::seal);
    if (!awaitThat(() -> transports.stream().allMatch(Transport::isDrained))) {
      return false;
    }
    for (Peer peer : protocol.peers.all()) {
      if (peer.gone == null) {
        protocol.outbox.control(peer, Frames.GOODBYE, 0, 0);
      }
    }
    if (!awaitThat(() -> protocol.outbox.backlogSize() == 0)) {
      return false;
    }
    transports.forEach(Transport::finish);
    return awaitThat(() -> transports.stream().allMatch(Transport::isFinished));
  }

  /** Fails every operation without the help of any peer. */
  private void abandon() {
    transports.forEach(Transport::seal);
    transports.forEach(Transport::abandon);
    do {
      for (Peer peer : protocol.peers.all()) {
        contacts.lose(peer, peer.gone != null ? peer.gone : Failure.of(Failure.Kind.CLOSED, self));
      }
    } while (!waiting.await(when(protocol::isIdle), RECHECK_NANOS));
  }

  /** Returns false if the deadline came first. */
  private boolean awaitThat(BooleanSupplier test) {
    Condition condition = when(test);
    long started = platform.nanoTime();
    while (!waiting.await(condition, RECHECK_NANOS)) {
      if (!reported && platform.nanoTime() - started > SLOW_NANOS) {
        reported = true;
        contacts.onSlowClose(protocol.peers.all().stream().filter(this::holdsUp).toList());
      }
      if (hasDeadline && platform.nanoTime() - deadlineNanos >= 0) {
        return false;
      }
    }
    return true;
  }

  private boolean holdsUp(Peer peer) {
    return peer.hasQueuedFrames()
        || !peer.requests.isEmpty()
        || peer.lent != null
        || (peer.link != null && peer.link.lingers())
        || protocol.rendezvous.operations().stream()
            .anyMatch(operation -> operation.peer == peer.id);
  }

  private static Condition when(BooleanSupplier test) {
    return new Condition() {
      @Override
      boolean isMet() {
        return test.getAsBoolean();
      }
    };
  }
}
