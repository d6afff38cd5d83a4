package dev.weft.mpi.core;

import dev.weft.fabric.setup.Simulation;
import dev.weft.mpi.boot.Bootstrap;
import java.util.List;
import java.util.Set;

/**
 * A simulated rank. It stands in for the launcher too, and decides what MPI leaves open. It may
 * hold up or end the thread that tells it of a call. No method is called under the engine's lock.
 */
public interface Understudy extends Simulation {
  /** Something that the standard allows, and that this library does not do of its own accord. */
  enum Liberty {
    /** A standard send waits for its receive. */
    UNBUFFERED,
    /** A test or a probe fails although it could succeed. */
    OVERLOOK,
    /** An access stays at its origin until it is flushed. */
    DEFER
  }

  Bootstrap bootstrap();

  /** A call is about to send, receive or synchronise. */
  void beforeCall();

  /** A call is about to look whether something has happened, and will not wait. */
  void beforePoll();

  /** The current call is about to send to a peer. */
  void beforeSending(long peer);

  boolean takes(Liberty liberty);

  /** Whether no member leaves a collective until all have entered. All get the same answer. */
  boolean synchronises(long communicator, int number);

  /** Which of several ranks' waiting messages a wildcard matches. The first is the oldest. */
  int pickSender(List<Integer> ranks);

  /** Which one of several finished requests a call reports, or -1 for the usual answer. */
  int pickRequest(int[] indexes);

  /** Whether no thread of the application can act, other than these. */
  boolean hasNoThreadBut(Set<Thread> waiting);
}
