package dev.weft.fabric.engine;

import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.TransportListener;
import java.util.List;

/** Does whatever work can be done now, on the thread that calls it. */
final class Progress {
  /** The most polls in one run, so that a busy peer cannot keep a caller from its own business. */
  private static final int POLLS_A_RUN = 64;

  private final Transport[] transports;
  private final Peers peers;
  private final Dispatcher dispatcher;
  private final Outbox outbox;
  private final Sender sender;
  private final Rendezvous rendezvous;

  Progress(
      List<Transport> transports,
      Peers peers,
      Dispatcher dispatcher,
      Outbox outbox,
      Sender sender,
      Rendezvous rendezvous) {
    this.transports = transports.toArray(new Transport[0]);
    this.peers = peers;
    this.dispatcher = dispatcher;
    this.outbox = outbox;
    this.sender = sender;
    this.rendezvous = rendezvous;
  }

  /**
   * Sends what is queued and takes what has arrived, but stops taking once the goal is met, so that
   * later messages can go straight into their receives. Returns 0 only if there was nothing to do.
   */
  int run(Condition goal) {
    try {
      return advance(goal);
    } catch (RuntimeException | Error crash) {
      dispatcher.onCrash(crash);
      throw crash;
    }
  }

  private int advance(Condition goal) {
    int work = outbox.backlogSize() == 0 ? 0 : flush();
    for (int polls = 0; polls < POLLS_A_RUN && !goal.isMet(); polls++) {
      int before = work;
      for (Transport transport : transports) {
        work += transport.poll(dispatcher);
        if (goal.isMet()) {
          return work;
        }
      }
      if (work == before) {
        break;
      }
    }
    return peers.anyFading() ? work + loseFading() : work;
  }

  /** A peer that closed before it heard from this endpoint says no goodbye. */
  private int loseFading() {
    for (Transport transport : transports) {
      if (!transport.isDrained()) {
        return 0;
      }
    }
    Peer peer = peers.takeFading();
    if (peer.gone == null && peer.unreachable != null) {
      dispatcher.lose(peer, peer.unreachable);
    }
    return 1;
  }

  /** Does one transport's next piece of work, and returns whether there was any. */
  boolean pollOnce(TransportListener listener) {
    try {
      for (Transport transport : transports) {
        if (transport.poll(listener) > 0) {
          return true;
        }
      }
      return false;
    } catch (RuntimeException | Error crash) {
      dispatcher.onCrash(crash);
      throw crash;
    }
  }

  private int flush() {
    int work = 0;
    for (int turns = outbox.backlogSize(); turns > 0; turns--) {
      Peer peer = outbox.nextInBacklog();
      work += outbox.flushControls(peer);
      if (peer.controls.isEmpty()) {
        work += sender.flush(peer);
      }
      if (peer.controls.isEmpty() && peer.sends.isEmpty()) {
        work += rendezvous.flushStreams(peer);
      }
      outbox.remember(peer);
    }
    return work;
  }

  /** Whether there is work that no arriving frame will announce. */
  boolean hasOwnWork() {
    return outbox.backlogSize() > 0 || peers.anyFading();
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
