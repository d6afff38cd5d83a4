package dev.weft.tests.simulation;

import static dev.weft.tests.simulation.Trial.check;

import dev.weft.fabric.settings.Settings;
import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Op;
import dev.weft.mpi.Session;
import dev.weft.mpi.Window;
import dev.weft.sim.job.Outcome;
import dev.weft.sim.job.Scenario;
import dev.weft.sim.job.SimJob;
import dev.weft.sim.job.Verdict;
import dev.weft.sim.schedule.Seed;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Jobs of many simulated ranks, and what they cost for each rank. Each checks its results. */
public enum Scale {
  START_UP((_, _) -> {}),
  BARRIER((world, _) -> world.barrier()),
  BCAST((world, rank) -> check(world.bcast(rank, 3) == 3, "bcast is wrong")),
  ALL_REDUCE((world, _) -> Teamwork.sum(world, 1)),
  SCAN((world, rank) -> check(world.scan(1, Op.SUM) == rank + 1, "scan is wrong")),
  GATHER_SCATTER(Scale::gatherAndScatter),
  ALL_GATHER(
      (world, rank) ->
          check(Arrays.equals(world.allGather(rank), ranks(world)), "allGather is wrong")),
  ALL_TO_ALL(Scale::allToAll),
  DUP((world, _) -> world.dup()),
  SPLIT((world, rank) -> check(world.split(rank % 2).rank() == rank / 2, "split is wrong")),
  WINDOW(Scale::putToTheNext),
  DEADLOCK_RING((world, rank) -> world.recvInt((rank + 1) % world.size(), 0)),
  DEADLOCK_WILDCARD((world, _) -> world.recvInt(Communicator.ANY_SOURCE, 0)),
  DEADLOCK_BARRIER(Scale::missTheBarrier),
  /** The lower half closes its sessions, so the others must search for a coordinator. */
  DEADLOCK_HALF_CLOSED(Scale::awaitTheNextInTheUpperHalf);

  private static final Duration LIMIT = Duration.ofMinutes(20);

  @SuppressWarnings("ImmutableEnumChecker") // It captures nothing.
  private final ObjIntConsumer<Communicator> work;

  Scale(ObjIntConsumer<Communicator> work) {
    this.work = work;
  }

  /** The means over all ranks, from open to close. The heap is what is live after the work. */
  record Cost(double frames, double connections, long heapBytes, String report) {}

  /** Takes the numbers of ranks, and perhaps the names of jobs. For dev/simulate. */
  public static void main(String[] args) throws InterruptedException {
    List<String> names = Stream.of(args).filter(it -> !it.matches("\\d+")).toList();
    String format = "%-21s %6s %8s %12s %9s %8s%n";
    System.out.printf(
        format, "for each rank", "ranks", "frames", "connections", "heap KiB", "real s");
    for (Scale job : values()) {
      String name = job.name().toLowerCase(Locale.ROOT).replace('_', '-');
      if (!names.isEmpty() && !names.contains(name)) {
        continue;
      }
      // The first run loads the classes, whose statics would count as the ranks' memory.
      job.run(4, /* weighs= */ false);
      for (String ranks : Stream.of(args).filter(it -> it.matches("\\d+")).toList()) {
        long startNanos = System.nanoTime();
        Cost cost = job.run(Integer.parseInt(ranks), /* weighs= */ !job.deadlocks());
        System.out.printf(
            format,
            name,
            ranks,
            "%.1f".formatted(cost.frames),
            "%.1f".formatted(cost.connections),
            job.deadlocks() ? "" : cost.heapBytes / 1024,
            "%.1f".formatted((System.nanoTime() - startNanos) / 1e9));
      }
    }
  }

  boolean deadlocks() {
    return name().startsWith("DEADLOCK");
  }

  /** Weighing holds every rank before its close, and costs two collections. */
  Cost run(int ranks, boolean weighs) throws InterruptedException {
    Latch worked = new Latch(ranks);
    long before = weighs ? liveHeapBytes() : 0;
    long[] after = new long[1];
    Scenario.Entry entry =
        _ -> {
          Session session = Session.open();
          work.accept(session.world(), session.world().rank());
          if (weighs) {
            worked.arriveAndAwait();
            after[0] = after[0] == 0 ? liveHeapBytes() : after[0];
          }
          session.close();
        };
    Scenario scenario = Scenario.of(ranks, Conditions.CLASSES, entry, Settings.defaults());
    Outcome outcome = SimJob.run(scenario, Seed.PLAIN, SimJob.Mode.QUIET, LIMIT);
    Verdict verdict = outcome.verdict();
    check(verdict.status() == (deadlocks() ? 35 : 0), "%s has ended so: %s", this, verdict);
    return new Cost(
        (double) outcome.frames() / ranks,
        2.0 * outcome.connections() / ranks,
        (after[0] - before) / ranks,
        verdict.words());
  }

  private static long liveHeapBytes() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }

  private static int[] ranks(Communicator world) {
    return IntStream.range(0, world.size()).toArray();
  }

  private static void gatherAndScatter(Communicator world, int rank) {
    Data all = rank == 0 ? Data.of(new int[world.size()]) : null;
    int[] back = new int[1];
    world.gather(Data.of(new int[] {rank}), all, 0);
    world.scatter(all, Data.of(back), 0);
    check(back[0] == rank, "gather or scatter is wrong");
  }

  private static void allToAll(Communicator world, int rank) {
    int[] received = new int[world.size()];
    int[] sent = IntStream.of(ranks(world)).map(to -> rank - to).toArray();
    world.allToAll(Data.of(sent), Data.of(received));
    check(
        IntStream.of(ranks(world)).allMatch(it -> received[it] == it - rank), "allToAll is wrong");
  }

  private static void putToTheNext(Communicator world, int rank) {
    int[] memory = new int[1];
    int next = (rank + 1) % world.size();
    try (Window window = Window.of(world, Data.of(memory))) {
      window.fence();
      window.at(next, 0).put(Data.of(new int[] {next}));
      window.lastFence();
    }
    check(memory[0] == rank, "the put is wrong");
  }

  private static void missTheBarrier(Communicator world, int rank) {
    if (rank == 1) {
      world.recvInt(0, 0);
    }
    world.barrier();
  }

  private static void awaitTheNextInTheUpperHalf(Communicator world, int rank) {
    int half = world.size() / 2;
    if (rank >= half) {
      world.recvInt(rank + 1 < world.size() ? rank + 1 : half, 0);
    }
  }
}
