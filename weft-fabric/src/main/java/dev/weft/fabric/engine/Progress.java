package dev.weft.fabric.engine;

import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.TransportListener;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Does whatever work can be done now, on the thread that calls it. */
final class Progress {
  /** The most polls in one run, so that a busy peer cannot keep a caller from its own business. */
  private static final int POLLS_A_RUN = 64;

  /** How many polls of the favourite there are for one of the other transports. */
  private static final int FAVOURITE_POLLS = 16;

  private final Transport[] transports;

  private final Dispatcher dispatcher;
  private final Outbox outbox;
  private final Sender sender;
  private final Rendezvous rendezvous;
  private final Regions regions;
  private final Loans loans;
  private final Contacts contacts;
  private final Agenda agenda;
  private final Notes notes;

  /**
   * The transport that had work last. Mostly it is the only one that ever has, and the JIT compiles
   * a call of it straight into the loop that waits.
   */
  private Transport favourite;

  private int pollsUntilOthers;

  /** What was thrown, until there has been the memory to deal with it. */
  private @Nullable Throwable crash;

  Progress(
      List<Transport> transports, Protocol protocol, Contacts contacts, Dispatcher dispatcher) {
    this.contacts = contacts;
    this.transports = transports.toArray(new Transport[0]);
    this.favourite = transports.getFirst();
    this.dispatcher = dispatcher;
    this.outbox = protocol.outbox;
    this.sender = protocol.sender;
    this.rendezvous = protocol.rendezvous;
    this.regions = protocol.regions;
    this.loans = protocol.loans;
    this.agenda = protocol.sleepers.agenda;
    this.notes = protocol.notes;
  }

  /**
   * Sends what is queued and takes what has arrived, but stops taking once the goal is met, so that
   * later messages can go straight into their receives. Returns 0 only if there was nothing to do.
   */
  int run(Condition goal) {
    if (crash != null) {
      contacts.breakDown(crash);
      crash = null;
    }
    try {
      return advance(goal);
    } catch (RuntimeException | Error crash) {
      this.crash = crash;
      throw crash;
    }
  }

  private int advance(Condition goal) {
    sender.endBurst();
    int work = outbox.backlogSize() == 0 ? 0 : flush();
    for (int polls = 0; polls < POLLS_A_RUN && !goal.isMet(); polls++) {
      int done = poll(dispatcher, /* thoroughly= */ true);
      if (agenda.hasWork()) {
        done += agenda.run();
      }
      if (done == 0) {
        break;
      }
      work += done;
    }
    return work;
  }

  /** Does one transport's next piece of work, and returns whether there was any. */
  boolean pollOnce(TransportListener listener) {
    try {
      return poll(listener, /* thoroughly= */ false) > 0;
    } catch (RuntimeException | Error crash) {
      this.crash = crash;
      throw crash;
    }
  }

  /** Stops at the first transport that has work. If it is thorough, 0 means that none has. */
  private int poll(TransportListener listener, boolean thoroughly) {
    if (--pollsUntilOthers < 0) {
      int work = pollOthers(listener);
      return work > 0 ? work : favourite.poll(listener);
    }
    int work = favourite.poll(listener);
    return work == 0 && (thoroughly || favourite.isBlind()) ? pollOthers(listener) : work;
  }

  @SuppressWarnings("ReferenceEquality")
  private int pollOthers(TransportListener listener) {
    pollsUntilOthers = FAVOURITE_POLLS;
    // In a circle from the favourite, so that two busy transports cannot starve a third.
    int at = 0;
    while (transports[at] != favourite) {
      at++;
    }
    for (int left = transports.length - 1; left > 0; left--) {
      at = at + 1 == transports.length ? 0 : at + 1;
      int work = transports[at].poll(listener);
      if (work > 0) {
        favourite = transports[at];
        return work;
      }
    }
    return 0;
  }

  void runRoutines() {
    try {
      agenda.run();
    } catch (RuntimeException | Error crash) {
      this.crash = crash;
      throw crash;
    }
  }

  private int flush() {
    int work = 0;
    for (int turns = outbox.backlogSize(); turns > 0; turns--) {
      Peer peer = outbox.nextInBacklog();
      work += outbox.flushControls(peer);
      if (peer.controls.isEmpty()) {
        work += notes.flush(peer);
        work += sender.flush(peer);
        // These pass a request that waits for its window, since the peer may be waiting likewise.
        work += regions.flushAnswers(peer);
        work += loans.flush(peer);
        work += rendezvous.flushStreams(peer);
      }
      outbox.remember(peer);
    }
    return work;
  }

  /** Whether there is work that no arriving frame will announce. */
  boolean hasOwnWork() {
    return outbox.backlogSize() > 0 || agenda.hasWork() || crash != null;
  }

  void attend() {
    for (Transport transport : transports) {
      transport.attend();
    }
  }

  /** Needs no lock. */
  boolean seemsReady() {
    for (Transport transport : transports) {
      if (transport.seemsReady()) {
        return true;
      }
    }
    return false;
  }

  /** The same, of the transport that is likeliest to have work. */
  boolean favouriteSeemsReady() {
    return favourite.seemsReady();
  }

  boolean isBlind() {
    for (Transport transport : transports) {
      if (transport.isBlind()) {
        return true;
      }
    }
    return false;
  }

  /** Arms every transport, and returns for how long the endpoint may sleep. */
  long arm() {
    long nanos = Long.MAX_VALUE;
    for (Transport transport : transports) {
      nanos = Math.min(nanos, transport.arm());
    }
    return nanos;
  }

  void disarm() {
    for (Transport transport : transports) {
      transport.disarm();
    }
  }
}
