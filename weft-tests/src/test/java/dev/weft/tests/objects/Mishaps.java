package dev.weft.tests.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Session;
import dev.weft.mpi.TaskPool;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** A pool to which happens what the argument names. */
final class Mishaps {
  private static Communicator world;

  private Mishaps() {}

  public static void main(String[] args) throws Exception {
    try (Session session = Session.open()) {
      world = session.world();
      if (world.rank() != 0) {
        TaskPool.serve(world);
        return;
      }
      TaskPool pool = TaskPool.open(world);
      switch (args[0]) {
        case "kills" -> kills(pool);
        case "maps" -> maps(pool);
        case "crash" -> pool.submit(() -> die()).get();
        case "deadlock" -> pool.submit(() -> world.objects().recv(0, 7)).get();
        case "managerDies" -> die();
        case "forgets" -> {
          maps(pool);
          return;
        }
        case "polls" -> {
          String number = args[1];
          pool.execute(() -> Integer.parseInt(number));
          pool.shutdown();
          while (!pool.isTerminated()) {
            Thread.onSpinWait();
          }
          return;
        }
        case "abandons" -> {
          Future<?> _ = pool.submit(() -> world.probe(0, 0));
          Future<?> _ = pool.submit(() -> {});
          return;
        }
        default -> throw new IllegalArgumentException(args[0]);
      }
      pool.close();
    }
  }

  private static void maps(TaskPool pool) throws Exception {
    List<Integer> items = IntStream.range(0, 12).boxed().toList();
    assertThat(pool.map(n -> n * n, items)).isEqualTo(items.stream().map(n -> n * n).toList());
  }

  /** For five workers. */
  private static void kills(TaskPool pool) throws Exception {
    Future<Integer> future = pool.submit(() -> runOnceAllowed());
    long victim = world.recvLong(Communicator.ANY_SOURCE, 0);
    // From here on a wildcard would fail. The next worker is the one that has been idle longest.
    ProcessHandle.of(victim).orElseThrow().destroyForcibly();
    world.recvLong(2, 0);
    world.send(0, 2, 0);
    assertThat(future.get()).isEqualTo(2);
    assertThat(pool.workers()).isEqualTo(4);
    maps(pool);

    assertThatThrownBy(pool.submit(() -> die())::get)
        .hasMessageContaining("gives the task up, since 3 workers died while they ran it");
    assertThat(pool.workers()).isEqualTo(1);
    maps(pool);

    assertThatThrownBy(pool.submit(() -> die())::get).hasMessageContaining("has no worker left");
    assertThatThrownBy(pool.submit(() -> 1)::get).hasMessageContaining("has no worker left");
    IO.println("done");
  }

  private static int runOnceAllowed() {
    world.send(ProcessHandle.current().pid(), 0, 0);
    world.recvInt(0, 0);
    return world.rank();
  }

  private static int die() {
    Runtime.getRuntime().halt(9);
    return 0;
  }
}
