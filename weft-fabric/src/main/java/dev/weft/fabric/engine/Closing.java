package dev.weft.fabric.engine;

import dev.weft.fabric.transport.Transport;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The steps by which an endpoint closes, once it accepts no more operations. */
record Closing(
    long self,
    List<Transport> transports,
    Peers peers,
    Outbox outbox,
    Sender sender,
    Receiver receiver,
    Rendezvous rendezvous,
    Sleepers sleepers,
    Waiting waiting) {
  /** Nothing wakes a follower for these conditions, so it looks this often. */
  private static final long RECHECK_NANOS = 10_000_000;

  void run() {
    deliverOrCancel();
    sayGoodbye();
    waiting.stop();
    sleepers.close();
    for (Transport transport : transports) {
      transport.close();
    }
  }

  /** Ends every operation. Afterwards no peer reads or writes the application's memory. */
  private void deliverOrCancel() {
    receiver.close(Failure.of(Failure.Kind.CLOSED, self));
    awaitThat(() -> outbox.backlogSize() == 0);
    for (Operation operation : rendezvous.operations()) {
      if (operation.role == Operation.SEND && (operation.flags & Engine.DETACHED) == 0) {
        operation.takenBackByClose = true;
        sender.cancel(operation);
      }
    }
    Condition finished = when(() -> rendezvous.isIdle() && outbox.backlogSize() == 0);
    while (!waiting.await(finished, RECHECK_NANOS)) {
      tellOfLeaving();
    }
  }

  /** A peer may be putting off the receive that this waits for until it has had another message. */
  private void tellOfLeaving() {
    for (Peer peer : peers.all()) {
      if (!peer.toldOfLeaving) {
        peer.toldOfLeaving = true;
        outbox.control(peer, Frames.LEAVING, 0, 0);
      }
    }
  }

  /** Every peer whose frame was accepted is known by the time of the goodbyes, so none waits on. */
  private void sayGoodbye() {
    for (Transport transport : transports) {
      transport.seal();
    }
    awaitThat(() -> transports.stream().allMatch(Transport::isDrained));
    for (Peer peer : peers.all()) {
      if (peer.gone != null && peer.gone.kind() == Failure.Kind.PEER_MISBEHAVED) {
        // It was sent nothing once expelled, so it may be waiting for answers.
        peer.unreachable = null;
      }
      outbox.control(peer, Frames.GOODBYE, 0, 0);
    }
    awaitThat(() -> outbox.backlogSize() == 0);
  }

  private void awaitThat(BooleanSupplier test) {
    Condition condition = when(test);
    while (!condition.isMet()) {
      waiting.await(condition, RECHECK_NANOS);
    }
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
