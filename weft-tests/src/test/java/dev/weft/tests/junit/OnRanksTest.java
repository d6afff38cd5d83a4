package dev.weft.tests.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.weft.junit.OnRanks;
import dev.weft.mpi.Communicator;
import dev.weft.mpi.Op;
import dev.weft.mpi.Session;
import dev.weft.tests.ranks.Light;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tests as a user would write them. Each rank leaves a file, to show that it has run. */
@Light
class OnRanksTest {
  @TempDir static Path marks;
  private static int visits;

  private final List<String> steps = new ArrayList<>();

  enum Size {
    SMALL,
    LARGE
  }

  @BeforeEach
  void first() {
    steps.add("before");
    visits++;
  }

  @AfterEach
  void last() throws IOException {
    assertEquals(1, visits);
    Files.writeString(marks.resolve(String.join(" ", steps)), "");
  }

  @AfterAll
  static void everyRankHasRunAndThisJvmHasNot() throws IOException {
    assertEquals(0, visits);
    assertThat(marked().stream().filter(it -> !it.contains("inner")))
        .containsExactlyInAnyOrder(
            "before sums 0",
            "before sums 1",
            "before sums 2",
            "before dialect 0",
            "before dialect 1",
            "before SMALL 0",
            "before SMALL 1",
            "before LARGE 0",
            "before LARGE 1",
            "before real dialect 0",
            "before real dialect 1");
  }

  private static List<String> marked() throws IOException {
    try (Stream<Path> files = Files.list(marks)) {
      return files.map(it -> it.getFileName().toString()).toList();
    }
  }

  @OnRanks(3)
  void sums(Communicator world) {
    assertEquals(3, world.allReduce(world.rank(), Op.SUM));
    steps.add("sums " + world.rank());
  }

  @OnRanks(value = 2, schedules = 5)
  void dialect() throws MPIException {
    MPI.Init(new String[0]);
    steps.add("dialect " + MPI.COMM_WORLD.getRank());
    MPI.Finalize();
  }

  @OnRanks(value = 2, processes = true)
  void realDialect() throws MPIException {
    assertThat(System.getProperty("weft-test.home")).isNotNull();
    steps.add("real");
    dialect();
  }

  @ParameterizedTest
  @EnumSource
  @OnRanks(value = 2, schedules = 5)
  void parameters(Size size, Session session, @TempDir Path directory) {
    assertThat(directory).isDirectory();
    steps.add(size + " " + session.world().rank());
  }

  @Nested
  class Inner {
    private Communicator world;

    @AfterAll
    static void everyRankHasRunBothLevelsInOrder() throws IOException {
      assertThat(marked())
          .contains(
              "before inner simulated 0 after",
              "before inner simulated 1 after",
              "before inner real 0 after",
              "before inner real 1 after");
    }

    @BeforeEach
    void keep(Communicator given) {
      world = given;
      steps.add("inner");
    }

    @AfterEach
    void meet() {
      world.barrier();
      steps.add("after");
    }

    @OnRanks(value = 2, schedules = 5)
    void simulated() {
      steps.add("simulated " + world.rank());
    }

    @OnRanks(value = 2, processes = true)
    void real() {
      long[] ids = world.allGather(ProcessHandle.current().pid());
      assertThat(ids).doesNotHaveDuplicates();
      steps.add("real " + world.rank());
    }
  }
}
