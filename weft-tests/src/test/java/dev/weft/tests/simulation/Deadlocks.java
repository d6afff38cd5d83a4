package dev.weft.tests.simulation;

import static dev.weft.tests.simulation.Trial.check;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Request;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.Session;
import dev.weft.sim.job.Verdict;
import dev.weft.tests.hang.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A random MPI program must be reported if the model says that it deadlocks, and only then. */
final class Deadlocks implements Trial {
  private static final Pattern TITLE =
      Pattern.compile("deadlock: ranks? ([-,\\d]+) can never continue");

  private final Script script;
  private final Conditions conditions;

  /** The step that each rank is in. */
  private final int[] at;

  Deadlocks(long seed) {
    SplittableRandom random = new SplittableRandom(~seed);
    conditions = Conditions.random(random, random.nextInt(2, 7));
    script = Script.random(seed, conditions.ranks());
    at = new int[conditions.ranks()];
  }

  @Override
  public Conditions conditions() {
    return conditions;
  }

  @Override
  public void play(int rank) {
    Session session = Session.open();
    List<Request> started = new ArrayList<>();
    for (Script.Step step : script.steps().get(rank)) {
      take(step, session.world(), started);
      at[rank]++;
    }
    session.close();
  }

  /** The model buffers every small send, which only the mode BUFFERED promises. */
  private void take(Script.Step step, Communicator world, List<Request> started) {
    Data data = Data.of(new byte[conditions.sizes().eagerBytes() + 1]);
    int peer = step.peer();
    int tag = step.tag();
    switch (step.verb()) {
      case SEND -> world.send(data.first(8), peer, tag, SendMode.BUFFERED);
      case SEND_LARGE -> world.send(data, peer, tag);
      case SEND_SYNCHRONOUSLY -> world.send(data.first(8), peer, tag, SendMode.SYNCHRONOUS);
      case RECEIVE -> world.recv(data, peer, tag);
      case RECEIVE_FROM_ANY -> world.recv(data, Communicator.ANY_SOURCE, tag);
      case PROBE -> world.probe(peer, tag);
      case START_RECEIVE -> started.add(world.irecv(data, peer, tag));
      case WAIT_ANY -> Request.awaitAny(started);
      case WAIT_ALL -> Request.awaitAll(started);
      case BARRIER -> world.barrier();
      case PAUSE -> Latch.sleep(1_500_000_000);
    }
  }

  @Override
  public void judge(Verdict verdict) {
    if (!script.deadlocks()) {
      Trial.super.judge(verdict);
      return;
    }
    Matcher title = TITLE.matcher(verdict.words());
    check(title.find(), "a deadlock has ended as %s: %s", verdict.kind(), verdict.words());
    int[] ends = script.ends();
    // A rank outside the knot may still have been on its way.
    for (String range : title.group(1).split(",", -1)) {
      int[] bounds = Stream.of(range.split("-", -1)).mapToInt(Integer::parseInt).toArray();
      for (int rank = bounds[0]; rank <= bounds[bounds.length - 1]; rank++) {
        check(
            at[rank] == ends[rank],
            "rank %d is in step %d, and could get to %d: %s",
            rank,
            at[rank],
            ends[rank],
            verdict.words());
      }
    }
  }
}
