package dev.weft.tests.simulation;

import static dev.weft.tests.simulation.Trial.check;
import static dev.weft.tests.simulation.Trial.pick;

import dev.weft.fabric.engine.Completions;
import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Surroundings;
import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.setup.Simulation;
import dev.weft.fabric.setup.Transports;
import dev.weft.fabric.transport.PeerId;
import dev.weft.tests.simulation.Traffic.Fate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** One rank of {@link Traffic}: an engine, its threads, and its end. */
final class Node implements Surroundings {
  private static final int MOST_WORKERS = 4;

  /** A job of its own, since the simulator takes the first for that of MPI. */
  private static final int JOB = 7;

  /** Longer than any traffic goes on by itself. */
  private static final long QUIET_NANOS = Duration.ofDays(1).toNanos();

  final Traffic traffic;
  final int rank;
  final long id;
  final Fate fate;
  final List<Worker> workers = new ArrayList<>();

  Engine engine;
  long key;
  boolean hasClosedInOrder;
  int additionsBegun;

  private final SplittableRandom random;
  private final Latch doom = new Latch(1);
  private final List<Errand> errands = new ArrayList<>();
  private final Set<Long> oldValues = new HashSet<>();
  private final List<String> faults = new ArrayList<>();
  private long[] region;
  private Completions queue;

  Node(Traffic traffic, int rank, Fate fate, SplittableRandom random) {
    this.traffic = traffic;
    this.rank = rank;
    this.fate = fate;
    this.random = random;
    id = PeerId.of(JOB, rank);
    for (int count = random.nextInt(MOST_WORKERS); count >= 0; count--) {
      workers.add(new Worker(this, rank * MOST_WORKERS + count, random.split()));
    }
  }

  /** Picks the step soon after which a rank that does not stay meets its fate. */
  void planFate() {
    List<Runnable> steps = workers.getFirst().steps;
    steps.add(random.nextInt(steps.size() + 1), doom::countDown);
  }

  void live() {
    open();
    traffic.opened.arriveAndAwait();
    Latch done = new Latch(workers.size());
    workers.forEach(worker -> start(worker, done));
    if (fate == Fate.STAYS) {
      done.await();
      if (!traffic.isHasty) {
        audit();
      }
      hasClosedInOrder = engine.close(Platform.FOREVER);
    } else {
      doom.await();
      Latch.sleep(random.nextLong(pick(random, 1, 5_000, 100_000)));
      traffic.finished.countDown();
      traffic.audited.countDown();
      if (fate == Fate.DIES) {
        return;
      }
      hasClosedInOrder =
          engine.close(fate == Fate.CLOSES ? Platform.FOREVER : random.nextLong(5_000_000));
      done.await();
    }
    for (Object entry; (entry = engine.events().take(queue, 0)) != null; ) {
      ((Errand) entry).reports++;
    }
    errands.forEach(Errand::settle);
  }

  private void open() {
    Simulation simulation = Simulation.current();
    try {
      engine =
          new Engine(
              id,
              Transports.simulated(id, simulation).all(),
              simulation.settings(),
              /* crowded= */ true,
              simulation.platform(),
              this);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    queue = engine.events().newQueue();
    region = new long[1 + traffic.nodes.size() * MOST_WORKERS * (slotBytes() / Long.BYTES)];
    key = engine.oneSided().register(MemorySegment.ofArray(region));
  }

  private int slotBytes() {
    return traffic.conditions().longestBytes();
  }

  /** The counter comes first, and then a part for each thread of the job. */
  long offsetFor(Worker worker) {
    return Long.BYTES + (long) worker.number * slotBytes();
  }

  private void start(Worker worker, Latch done) {
    Runnable body =
        () -> {
          worker.run();
          done.countDown();
        };
    if (random.nextInt(3) == 0) {
      Latch.platform().startTask(worker.toString(), body);
    } else {
      Latch.platform().startThread(worker.toString(), body);
    }
  }

  int receiveFlags() {
    return fate == Fate.CLOSES_WITH_A_DEADLINE ? Engine.UNEXPOSED : 0;
  }

  Errand track(Errand errand) {
    errands.add(errand);
    engine.events().report(errand.operation, queue, errand);
    return errand;
  }

  void onReceipt(Errand receive) {
    if (receive.hasSucceeded()) {
      Letter letter = traffic.letters.get((int) receive.operation.signature());
      letter.onReceipt(receive.operation, receive.bytes());
    }
  }

  void onAddition(Errand addition) {
    long old = addition.operation.signature();
    check(oldValues.add(old), "two additions at rank %d have found %d", rank, old);
  }

  /** Once all is quiet, takes the messages that are left, and then looks at the accounts. */
  private void audit() {
    traffic.finished.arriveAndAwait();
    Latch.sleep(QUIET_NANOS);
    for (Operation probe = new Operation(); ; ) {
      engine.probe(probe, PeerId.ANY, 0, -1, /* claim= */ true, 0);
      if (probe.isCancelled()) {
        break;
      }
      Errand rest =
          new Errand("a leftover", new byte[(int) probe.length()], false, this::onReceipt);
      engine.receiveClaimed(rest.operation, probe.takeClaimed(), Engine.WAIT);
      track(rest).settle();
    }
    Latch.sleep(QUIET_NANOS);
    Accounts.checkEmpty(this);
    for (Node other : traffic.nodes) {
      if (other.fate == Fate.STAYS) {
        Accounts.checkCredit(this, other);
      }
    }
    traffic.audited.arriveAndAwait();
  }

  void judge() {
    check(faults.isEmpty(), "rank %d has seen faults: %s", rank, faults);
    if (fate != Fate.DIES) {
      errands.forEach(Errand::judge);
    }
    workers.forEach(Worker::judge);
    check(
        oldValues.size() <= region[0] && region[0] <= additionsBegun,
        "the counter of rank %d is %d, after %d additions of which %d succeeded",
        rank,
        region[0],
        additionsBegun,
        oldValues.size());
  }

  @Override
  public byte[] addressOf(long peer) {
    return traffic.nodes.get(PeerId.index(peer)).engine.address();
  }

  @Override
  public void onFault(long peer, String what) {
    faults.add("rank " + PeerId.index(peer) + " " + what);
  }
}
