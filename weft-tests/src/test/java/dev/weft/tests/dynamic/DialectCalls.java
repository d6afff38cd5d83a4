package dev.weft.tests.dynamic;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.tests.ranks.Scenario;
import java.util.List;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;

/** Every call of Open MPI's dialect that is about other jobs. For two ranks. */
record DialectCalls(Intracomm world) {
  private static final String CHILD = DialectChild.class.getName();

  private static Info info(String key, String value) {
    Info info = new Info();
    info.set(key, value);
    return info;
  }

  private static List<String> receive(Intercomm from, int rank) {
    byte[] bytes = Texts.room();
    from.recv(bytes, bytes.length, MPI.BYTE, rank, 0);
    return Texts.decode(bytes);
  }

  /** The class is found in the working directory, as under mpirun. */
  @Scenario
  void spawnRunsABareClass() {
    assertThat(Intercomm.getParent().isNull()).isTrue();
    assertThat(world.getAttr(MPI.APPNUM)).isEqualTo(0);
    assertThat((int) world.getAttr(MPI.UNIVERSE_SIZE)).isGreaterThanOrEqualTo(2);
    Info info = info("wdir", "weft-tests/target/test-classes");
    info.set("env", "A=1=2\nB=two words");
    info.set("host", "localhost:2," + MPI.getProcessorName());
    int[] codes = {-1, -1};
    String[] argv = Texts.concat(List.of(CHILD), Texts.AWKWARD).toArray(String[]::new);
    Intercomm child = world.spawn("java", argv, 1, info, 0, codes);
    assertThat(codes).containsExactly(MPI.SUCCESS, -1);
    assertThat(child.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
    if (world.getRank() == 0) {
      String wdir = System.getProperty("user.dir") + "/weft-tests/target/test-classes";
      assertThat(receive(child, 0))
          .isEqualTo(
              Texts.concat(
                  List.of(
                      "app 0",
                      CHILD,
                      "1",
                      "1",
                      "0",
                      "1",
                      wdir,
                      "1=2,two words",
                      String.join(" ", Texts.AWKWARD)),
                  Texts.AWKWARD));
    }
    child.disconnect();
    assertThat(child.isNull()).isTrue();
  }

  @Scenario
  void spawnMultipleNumbersItsPrograms() {
    String[] java = Roles.words(DialectChild.class, List.of()).toArray(String[]::new);
    String[] script = {
      "-c",
      "exec java --enable-native-access=ALL-UNNAMED -cp \"$CLASSPATH:$0\" \"$1\"",
      "weft-tests/target/test-classes",
      CHILD
    };
    int[] codes = {-1, -1, -1};
    Intercomm children =
        world.getRank() == 0
            ? world.spawnMultiple(null, null, null, null, 1, codes)
            : world.spawnMultiple(
                new String[] {"sh", "java"},
                new String[][] {script, java},
                new int[] {1, 2},
                new Info[] {info("env", "A=first"), MPI.INFO_NULL},
                1,
                codes);
    assertThat(codes).containsOnly(MPI.SUCCESS);
    if (world.getRank() == 0) {
      String here = System.getProperty("user.dir");
      assertThat(receive(children, 0))
          .containsExactly("app 0", CHILD, "1", "2", "0 1", "1 2", here, "first,null", "null");
      for (int rank = 1; rank < 3; rank++) {
        assertThat(receive(children, rank))
            .containsExactly("app 1", CHILD, "2", "2", "0 1", "1 2", here, "null,null", "null");
      }
    }
    children.disconnect();
  }

  @Scenario
  void aFailedSpawnFillsTheCodes() {
    int[] codes = new int[2];
    assertRefused(
        MPI.ERR_SPAWN,
        "spawn cannot start its ranks: cannot find the command 'rank.sh'",
        () -> world.spawn("rank.sh", null, 2, MPI.INFO_NULL, 0, codes));
    assertThat(codes).containsOnly(MPI.ERR_SPAWN);
    assertThatThrownBy(
            () ->
                world.spawn(
                    "weft", new String[] {"--version"}, 1, info("path", "docs:bin"), 0, null))
        .hasMessageContaining("exited with status 0 before its session was open");
    assertRefused(
        MPI.ERR_SPAWN,
        "spawn cannot start its ranks: host names elsewhere.invalid, which is not a host of this job",
        () -> world.spawn("true", null, 1, info("host", "elsewhere.invalid"), 0, null));
    assertRefused(
        MPI.ERR_ARG,
        "spawn was given 'A' under the key env, but each line must be NAME=VALUE",
        () -> world.spawn("true", null, 1, info("env", "A"), 0, null));
    assertRefused(
        MPI.ERR_ARG,
        "spawn needs an argument at index 0, but was given null",
        () -> world.spawn("true", new String[1], 1, null, 0, null));
    assertRefused(
        MPI.ERR_ARG,
        "spawnMultiple needs 1 counts of ranks, but was given 0",
        () -> world.spawnMultiple(new String[] {"true"}, null, new int[0], null, 0, null));
  }

  @Scenario
  void aClientFindsAServerByName() {
    Intercomm first;
    Intercomm second;
    if (world.getRank() == 0) {
      String plain = Intracomm.openPort();
      String hinted = Intracomm.openPort(MPI.INFO_NULL);
      assertThat(plain).isNotEqualTo(hinted).hasSizeLessThan(MPI.MAX_PORT_NAME);
      Intracomm.publishName("plain", plain);
      Intracomm.publishName("hinted", MPI.INFO_NULL, hinted);
      world.barrier();
      first = MPI.COMM_SELF.accept(plain, 0);
      second = MPI.COMM_SELF.accept(hinted, info("timeout", "30"), 0);
      Intracomm.unpublishName("plain", plain);
      Intracomm.unpublishName("hinted", MPI.INFO_NULL, hinted);
      Intracomm.closePort(plain);
      Intracomm.closePort(hinted);
    } else {
      world.barrier();
      first = MPI.COMM_SELF.connect(Intracomm.lookupName("plain"), 0);
      second =
          MPI.COMM_SELF.connect(Intracomm.lookupName("hinted", MPI.INFO_NULL), MPI.INFO_NULL, 0);
    }
    for (Intercomm other : List.of(first, second)) {
      int[] got = {-1};
      other.allReduce(new int[] {world.getRank()}, got, 1, MPI.INT, MPI.SUM);
      assertThat(got).containsExactly(1 - world.getRank());
      other.disconnect();
    }
    assertRefused(
        MPI.ERR_NAME,
        "lookupName finds no port that the jobs of this launcher have published as 'plain'",
        () -> Intracomm.lookupName("plain"));
  }

  @Scenario
  void badPortsAndNamesHaveTheirClasses() {
    String port = Intracomm.openPort();
    assertRefused(
        MPI.ERR_PORT,
        "accept had no client in 50 ms",
        () -> world.accept(port, info("timeout", "0.05"), 0));
    assertRefused(
        MPI.ERR_ARG,
        "connect was given 'soon' under the key timeout, but needs a number of seconds",
        () -> world.connect(port, info("timeout", "soon"), 0));
    Intracomm.closePort(port);
    String closed = " was given a port that has been closed, or that another process opened";
    assertRefused(MPI.ERR_PORT, "closePort" + closed, () -> Intracomm.closePort(port));
    assertRefused(MPI.ERR_PORT, "accept" + closed, () -> world.accept(port, 1));
    assertRefused(
        MPI.ERR_SERVICE,
        "unpublishName cannot withdraw 'none': it is not published",
        () -> Intracomm.unpublishName("none", port));
    assertRefused(
        MPI.ERR_COMM,
        "disconnect cannot disconnect world, which lives as long as the session",
        () -> world.disconnect());
    assertThat(world.isNull()).isFalse();
  }
}
