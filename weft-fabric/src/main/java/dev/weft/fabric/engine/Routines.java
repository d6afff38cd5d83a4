package dev.weft.fabric.engine;

import dev.weft.fabric.transport.PeerId;

/** The engine's calls for routines. Any thread may make them, but not from within a turn. */
public final class Routines {
  private final Gate gate;
  private final Contacts contacts;
  private final Protocol protocol;
  private final Progress progress;

  Routines(Gate gate, Contacts contacts, Protocol protocol, Progress progress) {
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
