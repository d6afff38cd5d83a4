package dev.weft.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.cluster.TestHosts;
import dev.weft.tests.ranks.TwoAtATime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code mpjrun}, and how the other commands recognise the dialect. */
@TwoAtATime
@Timeout(120)
class LauncherTest {
  private static final String ACTS = Programs.PACKAGE + "Acts";

  @TempDir static Path classes;
  @TempDir Path directory;

  @BeforeAll
  static void compile() {
    Programs.compile(Programs.WEFT_JAR, classes, "Acts");
  }

  private static Result acts(String command, int ranks, String act) {
    return Command.weft(command, "-n", ranks, "-cp", classes, ACTS, act).run();
  }

  @Test
  void mpjrunTakesTheFlagsOfMpjExpress() {
    Path jar = directory.resolve("acts.jar");
    String[] words = {"-c", "-f", "" + jar, "-e", ACTS, "-C", "" + classes, "."};
    assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, words))
        .isZero();
    Result result =
        Command.bin(
                "mpjrun",
                List.of("-np", 2, "-dev", "multicore", "-dport", 1, "-psl", 9_000_000),
                List.of("-wdir", directory, "-Dcolour=red", "-jar", "acts.jar", "a b", "-np"))
            .run()
            .expect(0);
    assertThat(result.lines())
        .containsExactlyInAnyOrder("[0, 2, smpdev, a b, -np] red", "[1, 2, smpdev, a b, -np] red");
    assertThat(result.stderr()).isEqualTo("weft: ignoring what has no meaning in Weft: -dport\n");

    List<Object> late = List.of("-Dcolour=red", jar, "a", "-np", 1, "b");
    assertThat(Command.bin("mpjrun", "-np", 2, late).run().expect(0).lines())
        .containsExactly("[0, 1, smpdev, a, b] red");
    assertThat(Command.bin("mpjrun", "-np", 1, "--", late).run().expect(0).lines())
        .containsExactly("[0, 1, smpdev, a, -np, 1, b] red");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          -np 2                  | there is no program to run
          -dev pvm Ring          | -dev is 'pvm', but must be multicore, niodev
          -dev niodev Ring       | there is no hostfile machines
          -debug 8000 Ring       | -debug is not supported: give the JVM's own option
          -psl much Ring         | -psl is 'much'
          """)
  void mpjrunRefusesWhatItCannotDo(String line, String message) {
    Result result = Command.bin("mpjrun.sh", List.of(line.split(" "))).in(directory).run();
    assertThat(result.expect(2).stderr()).contains(message);
  }

  @Test
  void theMachinesFileSpreadsRanksEvenlyAndOtherHostsRecogniseTheDialect() throws IOException {
    Files.writeString(directory.resolve("machines"), "# The cluster\nant\n\nbee\n");
    Files.writeString(
        directory.resolve("Where.java"),
        """
        import mpi.*;
        void main(String[] args) {
          MPI.Init(args);
          IO.println(List.of(args) + " " + MPI.COMM_WORLD.Rank() + " " + MPI.Get_processor_name());
          MPI.Finalize();
        }
        """);
    Command.bin("mpijavac", "Where.java").in(directory).run().expect(0);
    try (TestHosts hosts = TestHosts.withSsh(directory)) {
      Path mpjrun = Command.HOME.resolve("bin/mpjrun.sh");
      assertThat(hosts.command(mpjrun, "-np", 3, "-dev", "niodev", "Where").run().expect(0).lines())
          .containsExactlyInAnyOrder(
              "[0, 3, niodev] 0 ant", "[1, 3, niodev] 1 ant", "[2, 3, niodev] 2 bee");
      assertThat(hosts.weft("run", "--host", "cat:1", "java", "Where").run().expect(0).lines())
          .containsExactly("[0, 1, smpdev] 0 cat");
    }
  }

  @Test
  void aSourceFileIsRecognisedWhenItsCallsAreInAnother() throws IOException {
    Files.writeString(
        directory.resolve("App.java"), "void main(String[] args) { Work.run(args); }");
    Files.writeString(
        directory.resolve("Work.java"),
        """
        class Work {
          static void run(String[] args) {
            IO.println(java.util.List.of(mpi.MPI.Init(args)) + " " + mpi.MPI.COMM_WORLD.Size());
            mpi.MPI.Finalize();
          }
        }
        """);
    Result result = Command.weft("run", "-n", 1, "App.java", "x").in(directory).run().expect(0);
    assertThat(result.stdout() + result.stderr()).isEqualTo("[x] 1\n");
  }

  @Test
  void aCommandIsToldItsDialectAndPlainJavaKeepsItsArguments() {
    String path = Command.weft("classpath", "--api", "mpj").run().expect(0).stdout().strip();
    assertThat(path).contains("weft-mpj.jar").doesNotContain("weft-openmpi.jar");
    Result script = Command.weft("run", "-n", 1, "--api", "mpj", "printenv", "CLASSPATH").run();
    assertThat(script.expect(0).stdout()).startsWith(path);
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    // Init takes no device to be among these, so the first of them is what the program is to do.
    Result plain = Command.of(java, "-cp", path + ":" + classes, ACTS, 0, 1, "x").run();
    assertThat(plain.expect(0).lines()).containsExactly("[0, 1, x] null");
  }

  @Test
  void anotherLauncherGivesEachRankItsNumber() {
    TestHosts.require("mpiexec.hydra", "mpich");
    Result result =
        Command.of(
                List.of("unshare", "--map-root-user", "--net", "sh", "-c"),
                "ip link set lo up && exec mpiexec.hydra -hosts localhost -n 2 \"$@\"",
                List.of("sh", Command.HOME.resolve("bin/weft"), "run", "-cp", classes, ACTS, "x"))
            .run();
    assertThat(result.expect(0).lines())
        .containsExactlyInAnyOrder("[0, 2, smpdev, x] null", "[1, 2, smpdev, x] null");
  }

  @Test
  void aDeadlockIsReportedInTheProgramsOwnWords() {
    assertThat(acts("run", 3, "deadlock").expect(35).stderr())
        .containsPattern("rank 0 +Acts.java:\\d+ +Recv from rank 1, tag 8, on world")
        .containsPattern("rank 1 +Acts.java:\\d+ +Ssend to rank 2, tag 7, on world \\(3 ints\\)")
        .containsPattern("rank 2 +Acts.java:\\d+ +Barrier #1 on world");
  }

  @Test
  void aMainThatReturnsNeedsNoFinalize() {
    assertThat(acts("run", 3, "unfinished").expect(0).lines()).containsExactly("1048576");
    acts("run", 2, "unfinished-exit").expect(3);
    assertThat(acts("run", 2, "unfinished-deadlock").expect(35).stderr())
        .contains("Probe from rank 1");
  }

  @Test
  void weftCheckFindsARace() {
    assertThat(acts("check", 3, "race").expect(1).stderr()).contains("the first came from 2");
  }

  @Test
  void abortAndAFatalErrorEndTheJob() {
    assertThat(acts("run", 1, "abort").expect(7).stderr()).contains("called Abort(7)");
    Result fatal = acts("run", 1, "fatal").expect(1);
    assertThat(fatal.stdout()).isEmpty();
    assertThat(fatal.stderr()).containsPattern("Send at Acts.java:\\d+ was given destination 9");
  }
}
