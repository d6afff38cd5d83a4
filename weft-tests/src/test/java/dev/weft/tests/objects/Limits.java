package dev.weft.tests.objects;

import static dev.weft.tests.objects.ObjectScenarios.fails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.ObjectMessaging;
import dev.weft.mpi.Session;
import dev.weft.mpi.TaskPool;
import dev.weft.tests.objects.ObjectScenarios.Link;
import dev.weft.tests.objects.ObjectScenarios.Point;
import java.util.Collections;
import java.util.List;
import java.util.UUID;

/** Two ranks under {@link #FLAGS}, of which rank 1 takes less than rank 0 sends. */
final class Limits {
  static final String FLAGS =
      "--object-depth 20 --object-size 64K -Djdk.serialFilter=!java.util.UUID"
          + " --object-filter "
          + String.join(";", Link.class.getName(), Limits.class.getName(), "java.base/*", "!*");

  private Limits() {}

  public static void main(String[] args) throws Exception {
    if (System.getenv("OMPI_COMM_WORLD_RANK").equals("1")) {
      System.setProperty("weft.object-size", "16K");
    }
    try (Session session = Session.open()) {
      Communicator world = session.world();
      if (world.rank() == 0) {
        send(world.objects());
        manage(world);
      } else {
        receive(world.objects());
        TaskPool.serve(world);
      }
    }
  }

  private static void send(ObjectMessaging objects) {
    fails(
        ErrorClass.OBJECT,
        () -> objects.send(new byte[65_536], 1, 0),
        "cannot send byte[]: it is larger than --object-size, which is 65,536 bytes");
    objects.send(new byte[40_000], 1, 0);
    objects.send(Link.chain(21), 1, 0);
    objects.send(List.of(new Point(0, "")), 1, 0);
    objects.send(new UUID(0, 0), 1, 0);
    objects.send(Collections.nCopies(1_000_000, ""), 1, 0);
    objects.send(Link.chain(20), 1, 0);
    objects.bcast(new byte[40_000], 0);
  }

  private static void receive(ObjectMessaging objects) {
    for (String words :
        List.of(
            "because rank 0 cannot send byte[]",
            "bytes from rank 0 with tag 0, but --object-size is 16,384 bytes",
            "nested more deeply than --object-depth, which is 20",
            "--object-filter rejects " + Point.class.getName(),
            "jdk.serialFilter rejects java.util.UUID",
            "an array of 1,000,000 elements")) {
      fails(ErrorClass.OBJECT, () -> objects.recv(0, 0), words);
    }
    assertThat(objects.<Link>recv(0, 0)).isEqualTo(Link.chain(20));
    fails(ErrorClass.OBJECT, () -> objects.bcast(null, 0), "--object-size is 16,384 bytes");
  }

  private static void manage(Communicator world) throws Exception {
    try (TaskPool pool = TaskPool.open(world)) {
      assertThatThrownBy(() -> pool.map(bytes -> bytes.length, List.of(new byte[40_000])))
          .hasMessageContainingAll("a task on rank 1", "--object-size is 16,384 bytes");
      assertThatThrownBy(() -> pool.submit(() -> new Point(0, "")).get())
          .hasMessageContaining("--object-filter rejects " + Point.class.getName());
      assertThatThrownBy(() -> pool.submit(() -> Integer.parseInt("x".repeat(20_000))).get())
          .hasMessageContaining(
              "rank 1 of 'task pool of world' cannot send java.lang.NumberFormat");
      assertThat(pool.map(n -> -n, List.of(1, 2))).containsExactly(-1, -2);
    }
  }
}
