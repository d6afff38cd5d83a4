package dev.weft.sim.job;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.weft.fabric.transport.PeerId;
import dev.weft.mpi.core.Understudy;
import dev.weft.sim.network.Network;
import dev.weft.sim.schedule.Choice;
import dev.weft.sim.schedule.Choice.Kind;
import dev.weft.sim.schedule.Seed;
import java.util.Arrays;
import java.util.List;

/** The choices that one rank meets, and what each does when it is taken. */
final class Whims {
  /** Longer than a tick of the progress thread. Threads that want the lock poll meanwhile. */
  private static final long MOST_PREEMPTION_NANOS = 5_000_000;

  /** If each step inside the library were one, hardly a rank would outlive its first call. */
  private static final int STEPS_AN_OCCASION_TO_DIE = 23;

  private final SimJob job;
  private final SimRank rank;
  private final Choices.Counter counter;
  private final Seed seed;

  Whims(SimJob job, SimRank rank) {
    this.job = job;
    this.rank = rank;
    counter = job.choices.new Counter(rank.number);
    seed = job.choices.seed();
  }

  /** The rank may be late here, or be killed. */
  void beforeCall() {
    Choice late = counter.next(Kind.LATE);
    if (late != null) {
      long nanos = delayOf(late);
      counter.keep(late, () -> "comes late" + by(nanos));
      job.scheduler.sleep(nanos);
    }
    mayDie();
  }

  private void mayDie() {
    Choice killed = job.scenario.mortals().contains(rank.number) ? counter.next(Kind.KILLED) : null;
    if (killed != null && job.mayKill()) {
      counter.keep(killed, () -> "is where the rank is killed");
      throw rank.die(() -> job.onKill(rank.number));
    }
  }

  /** How long to hold up what the rank sends to a peer. */
  long slowness(long peer) {
    Choice slow = counter.next(Kind.SLOW);
    if (slow == null) {
      return 0;
    }
    long nanos = delayOf(slow);
    counter.keep(slow, () -> "reaches rank " + PeerId.index(peer) + " late" + by(nanos));
    return nanos;
  }

  private long delayOf(Choice choice) {
    return job.choices.ration(seed.delayNanos(choice, job.network.latencyNanos()));
  }

  /** A short delay stands for any that lets the others get ahead. */
  private static String by(long nanos) {
    long millis = NANOSECONDS.toMillis(nanos);
    return millis < 2 ? "" : ", by " + millis + " ms";
  }

  boolean takes(Understudy.Liberty liberty) {
    return switch (liberty) {
      case UNBUFFERED -> takes(Kind.UNBUFFERED, "is not buffered, and waits for its receive");
      case OVERLOOK -> takes(Kind.OVERLOOKED, "does not succeed yet");
      case DEFER -> takes(Kind.DEFERRED, "takes effect only when it is flushed");
    };
  }

  private boolean takes(Kind kind, String words) {
    Choice choice = counter.next(kind);
    if (choice != null) {
      counter.keep(choice, () -> words);
    }
    return choice != null;
  }

  boolean synchronises(long communicator, int number) {
    Choice choice = new Choice(Kind.SYNCHRONISED, Math.floorMod(communicator, 997), number);
    boolean isTaken = job.choices.takes(choice);
    if (isTaken) {
      job.choices.keep(choice, "all ranks", () -> "lets none leave until all have entered");
    }
    return isTaken;
  }

  int pickSender(List<Integer> ranks) {
    Choice choice = counter.next(Kind.SENDER);
    if (choice == null) {
      return 0;
    }
    int pick = 1 + seed.option(choice, ranks.size() - 1);
    counter.keep(
        choice,
        () ->
            "matches rank "
                + ranks.get(pick)
                + ", though rank "
                + ranks.getFirst()
                + "'s message came first");
    return pick;
  }

  int pickRequest(int[] indexes) {
    Choice choice = counter.next(Kind.REQUEST);
    if (choice == null) {
      return -1;
    }
    int pick = seed.option(choice, indexes.length);
    counter.keep(
        choice,
        () ->
            "reports only index " + indexes[pick] + " of the finished " + Arrays.toString(indexes));
    return pick;
  }

  /** What disturbs an endpoint beneath its calls. */
  Network.Weather weather() {
    return new Network.Weather() {
      private int steps;

      @Override
      public long delayNanos() {
        return disturbance(Kind.FRAME, "sends a frame that is slow");
      }

      @Override
      public void interrupt() {
        long nanos =
            job.scenario.isRough() ? disturbance(Kind.PREEMPTED, "loses the processor") : 0;
        if (nanos > 0) {
          job.scheduler.sleep(Math.min(nanos, MOST_PREEMPTION_NANOS));
        }
        if (job.scenario.isRough() && ++steps % STEPS_AN_OCCASION_TO_DIE == 0) {
          mayDie();
        }
      }
    };
  }

  private long disturbance(Kind kind, String words) {
    Choice choice = counter.next(kind);
    if (choice == null) {
      return 0;
    }
    counter.keep(choice, () -> words);
    return delayOf(choice);
  }
}
