package dev.weft.fabric.engine;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.transport.PeerId;
import java.util.Objects;

/**
 * The engine's calls for routines. Any thread may make them, but not from within a turn, unless
 * they say that they need the lock.
 */
public final class Routines {
  private final Gate gate;
  private final Contacts contacts;
  private final Protocol protocol;
  private final Progress progress;
  private final Waiting waiting;

  Routines(Gate gate, Contacts contacts, Protocol protocol, Progress progress, Waiting waiting) {
    this.waiting = waiting;
    this.gate = gate;
    this.contacts = contacts;
    this.protocol = protocol;
    this.progress = progress;
  }

  /** Gives a routine its first turn. If the endpoint is closing, its operation fails instead. */
  public void start(Routine routine) {
    gate.enter();
    try {
      if (gate.begin(routine.whole, Operation.ROUTINE, PeerId.ANY, 0, 0)) {
        if (routine.port == null) {
          routine.port = new Inside(routine);
        }
        routine.whole.partOf = routine;
        protocol.sleepers.agenda.begin(routine);
        progress.runRoutines();
      }
    } finally {
      gate.leave();
    }
  }

  /** Gives a routine a turn now, unless it has finished. */
  public void wake(Routine routine) {
    gate.enter();
    try {
      if (!routine.whole.isMet()) {
        protocol.sleepers.agenda.add(routine);
        progress.runRoutines();
      }
    } finally {
      gate.leave();
    }
  }

  /**
   * Takes the engine's lock until {@link #leave}, so that the caller may do what a turn of a
   * started routine may, under the same rules.
   */
  public Port enter(Routine routine) {
    Port port = Objects.requireNonNull(routine.port);
    gate.enter();
    return port;
  }

  public void leave() {
    gate.leave();
  }

  /**
   * Waits until a routine that has not finished has had another turn. Comes between {@link #enter}
   * and {@link #leave}, and lets others have the lock meanwhile.
   */
  public void awaitTurn(Routine routine) {
    Operation onlooker = routine.spareOnlookers.pollLast();
    if (onlooker == null) {
      onlooker = new Operation();
    }
    beginPart(routine, onlooker);
    routine.onlookers.addLast(onlooker);
    waiting.await(onlooker, Platform.FOREVER);
    routine.spareOnlookers.addLast(onlooker);
  }

  /** The same, but it ends in time, or at an interrupt, which stays set. */
  public void awaitTurnInterruptibly(Routine routine, long timeoutNanos) {
    Operation onlooker = new Operation();
    beginPart(routine, onlooker);
    routine.onlookers.addLast(onlooker);
    if (!waiting.awaitInterruptibly(onlooker, timeoutNanos)) {
      routine.onlookers.remove(onlooker);
      protocol.polls.addFruitless();
    }
  }

  /**
   * Lets a part of a routine's work be awaited like a message. The routine must end it before it
   * finishes. Needs the lock.
   */
  public void beginPart(Routine routine, Operation part) {
    part.begin(Operation.ROUTINE, PeerId.ANY, 0, 0);
    part.partOf = routine;
  }

  /** The same, with a tag and a signature by which a {@link Snapshot} tells it from others. */
  public void beginPart(Routine routine, Operation part, long tag, long signature) {
    beginPart(routine, part);
    part.tag = tag;
    part.signature = signature;
  }

  /** Needs the lock. */
  public void endPart(Operation part) {
    protocol.sleepers.complete(part);
  }

  /** Has a routine get a turn soon, unless it has finished. Needs the lock. */
  public void remind(Routine routine) {
    protocol.sleepers.agenda.add(routine);
  }

  /**
   * Fails the operations that an embargo is against, now and from now on. It must be imposed again
   * whenever it grows. Needs the lock.
   */
  public void impose(Embargo embargo) {
    gate.impose(embargo);
    protocol.tagged.impose(embargo);
    protocol.untagged.impose(embargo);
    protocol.sender.impose(embargo);
  }

  /** Takes a peer for dead on the word of another, and hears it no more. Needs the lock. */
  public void giveUp(long id) {
    Peer peer = protocol.peers.get(id);
    Failure death = Failure.of(Failure.Kind.PEER_DIED, id);
    if (peer.gone == null) {
      contacts.lose(peer, death);
      if (peer.link != null) {
        peer.link.drop();
      }
    } else if (peer.gone.kind() != Failure.Kind.PEER_DIED) {
      peer.gone = peer.unreachable = peer.silent = death;
    }
  }

  /** The port of one routine, which uses it with the lock held. */
  private final class Inside implements Port {
    private final Routine routine;

    Inside(Routine routine) {
      this.routine = routine;
    }

    @Override
    public void send(Operation send, long destination, long tag, long signature, int flags) {
      if (gate.begin(send, Operation.SEND, destination, tag, flags)) {
        send.signature = signature;
        send.length = send.buffer.length();
        protocol.sender.start(contacts.open(destination), send);
        follow(send);
      }
    }

    @Override
    public void receive(Operation receive, long source, long tag, long ignore, int flags) {
      if (gate.begin(receive, Operation.RECEIVE, source, tag, flags)) {
        contacts.watch(source);
        protocol.receiver(flags).post(receive, ignore);
        follow(receive);
      }
    }

    @Override
    public void cancel(Operation operation) {
      protocol.cancel(operation);
    }

    /** One that is done already earns no turn, so a routine looks before it waits. */
    private void follow(Operation operation) {
      if (!operation.isMet()) {
        operation.routine = routine;
      }
    }
  }
}
