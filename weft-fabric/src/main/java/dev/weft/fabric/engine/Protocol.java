package dev.weft.fabric.engine;

import org.jspecify.annotations.Nullable;

/** The parts that hold the protocol's state, wired together. */
final class Protocol {
  final Peers peers = new Peers();
  final Outbox outbox = new Outbox();
  final HeaderWindow window = new HeaderWindow(outbox);
  final Notes notes = new Notes(outbox);
  final History history = new History();
  final Polls polls = new Polls();
  final Sleepers sleepers;
  final Budget budget;
  final MessageStore store;
  final Rendezvous rendezvous;
  final Accesses accesses;
  final Regions regions;
  final Loans loans;
  final Sender sender;

  // Tagged and untagged messages never match each other.
  final Receiver tagged;
  final Receiver untagged;

  /** Why the endpoint is of no more use, if so. */
  @Nullable Failure broken;

  Protocol(Sleepers sleepers, Budget budget) {
    this.sleepers = sleepers;
    this.budget = budget;
    store = new MessageStore(peers, budget, outbox, window, sleepers);
    rendezvous = store.rendezvous();

    regions = new Regions(outbox, sleepers.news);
    loans = new Loans(outbox, regions, sleepers.news);
    accesses = new Accesses(outbox, loans, sleepers);
    sender = new Sender(peers, outbox, rendezvous, accesses, window, sleepers);
    tagged = new Receiver(/* isTagged= */ true, peers, store, window, sleepers);
    untagged = new Receiver(/* isTagged= */ false, peers, store, window, sleepers);
  }

  /** The receiver for an operation's flags or a frame's control word, which share the bit. */
  Receiver receiver(int flags) {
    return (flags & Frames.UNTAGGED) == 0 ? tagged : untagged;
  }

  void cancel(Operation operation) {
    if ((operation.role == Operation.SEND || operation.role == Operation.ACCESS)
        && !operation.isMet()) {
      sender.cancel(operation);
    } else {
      receiver(operation.flags).cancel(operation);
    }
  }

  void onSilent(Peer peer, Failure cause) {
    peer.silent = cause;
    tagged.failPosted(peer.id, cause);
    untagged.failPosted(peer.id, cause);
  }

  /** Whether no operation waits for a peer, no frame for room, and no routine for anything. */
  boolean isIdle() {
    return rendezvous.isIdle()
        && accesses.isIdle()
        && loans.isIdle()
        && outbox.backlogSize() == 0
        && sleepers.agenda.isIdle();
  }
}
