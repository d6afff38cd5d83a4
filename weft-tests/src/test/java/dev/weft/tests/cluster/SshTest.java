package dev.weft.tests.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Light;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs on three hosts over a real sshd. */
@Light
class SshTest {
  private static final String WHERE =
      "echo $OMPI_COMM_WORLD_RANK $(hostname) $OMPI_COMM_WORLD_LOCAL_RANK";

  @TempDir static Path directory;
  private static TestHosts hosts;

  @BeforeAll
  static void start() {
    hosts = TestHosts.withSsh(directory);
  }

  @AfterEach
  void nothingIsLeft() {
    hosts.awaitNoStrays();
  }

  @AfterAll
  static void stop() {
    if (hosts != null) {
      hosts.close();
    }
  }

  private static Command run(Object... words) {
    return hosts.weft("run", List.of(words));
  }

  private static Command shell(String line) {
    return hosts.command("sh", "-c", line, Command.HOME.resolve("bin/weft"));
  }

  @Test
  void aHostfilePlacesRanksOverOneConnectionAHost() throws IOException {
    Files.writeString(
        directory.resolve("hosts"), "# two\r\nant slots=2\r\n\r\nhead:1\r\nbee:2\r\ncat\r\n");
    Result result =
        run(
                "--hostfile",
                "hosts",
                "--map-by",
                "node",
                "-n",
                6,
                "sh",
                "-c",
                WHERE + " ${SSH_CONNECTION:+$PPID}")
            .run()
            .expect(0);
    List<String> lines = result.lines().stream().sorted().toList();
    assertThat(lines.stream().map(line -> line.replaceFirst("( \\d+) \\d+$", "$1")))
        .containsExactly("0 ant 0", "1 head 0", "2 bee 0", "3 cat 0", "4 ant 1", "5 bee 1");
    assertThat(lines.get(4).split(" ", -1)[3])
        .as("the parent")
        .isEqualTo(lines.get(0).split(" ", -1)[3]);
    assertThat(result.stderr()).isEmpty();
  }

  @Test
  void eachProgramHasItsOwnHostsAndRanksAreBound() {
    String script = "echo $(hostname) $(nproc)";
    Result result =
        hosts
            .command(
                Command.HOME.resolve("bin/mpirun"),
                "-H",
                "bee:2",
                "--bind-to",
                "hwthread",
                "sh",
                "-c",
                script,
                ":",
                "-H",
                "ant",
                "sh",
                "-c",
                script)
            .run()
            .expect(0);
    assertThat(result.lines()).containsExactlyInAnyOrder("bee 1", "bee 1", "ant 1");
  }

  @Test
  void argumentsVariablesAndTheDirectoryArriveAsTyped() {
    List<String> words = List.of("a  b", "", "it's", "\"$HOME\" `id` $(id)", "*;\\!", "two\nlines");
    Result result =
        run(
                "--host",
                "bee",
                "-x",
                "GIVEN=a 'b' $c",
                "sh",
                "-c",
                "printf '[%s]' \"$PWD\" \"$GIVEN\" \"$OWN\" \"$@\"",
                "sh",
                words)
            .env("OWN", "d\"e")
            .run()
            .expect(0);
    assertThat(result.stdout())
        .isEqualTo("[" + directory + "][a 'b' $c][d\"e][" + String.join("][", words) + "]");
  }

  @Test
  void inputAndOutputPassByteForByteWhileTheReaderLags() throws IOException {
    byte[] bytes = new byte[3_000_000];
    new Random(1).nextBytes(bytes);
    Files.write(directory.resolve("in"), bytes);
    // The reader starts only when the launcher has been blocked for longer than a host may be
    // silent.
    shell(
            "\"$0\" run --host bee,cat --host-timeout-seconds 2 cat <in | { head -c 1; sleep 3; cat; } >out")
        .run()
        .expect(0);
    assertThat(directory.resolve("out")).hasBinaryContent(bytes);
  }

  @Test
  void theFirstFailureEndsTheJobAndNamesItsHost() {
    String script =
        "[ $(hostname) = bee ] && { echo why >&2; exit 7; }; sleep 600 & exec sleep 600";
    Result result =
        run("--host", "ant,bee,cat", "--tag-output", "sh", "-c", script).run().expect(7);
    assertThat(result.stderr())
        .isEqualTo("[1,1]<stderr>:why\nweft: rank 1 on bee exited with status 7\n");
  }

  @Test
  void aSignalLetsRemoteRanksSayTheirLastWords() {
    String script = "trap 'echo bye; exit' TERM; echo up; while :; do sleep 600 & wait; done";
    try (Running job = run("--host", "ant,bee", "sh", "-c", script).start()) {
      job.awaitStdout("up\nup\n"::equals);
      TestHosts.signal(job, "TERM");
      assertThat(job.await().expect(143).lines()).containsExactly("up", "up", "bye", "bye");
    }
  }

  @Test
  void aLauncherThatIsKilledLeavesNothing() {
    try (Running job =
        run("--host", "ant,bee", "sh", "-c", "echo $WEFT_JOB_SOCKET; sleep 600").start()) {
      job.awaitStdout(text -> text.lines().count() == 2);
      TestHosts.signal(job, "KILL");
      hosts.awaitNoStrays();
    }
    assertThat(hosts.command("ssh", "bee", "ls", "/tmp").run().expect(0).stdout())
        .doesNotContain("weft-");
  }

  @Test
  void aLauncherThatIsStoppedKeepsItsJob() {
    // The rank outlasts the timeout while the launcher stands still.
    String script = "echo up; until [ -e go ]; do sleep 0.1; done; sleep 3; touch alive; cat";
    try (Running job =
        run("--host", "bee", "--host-timeout-seconds", 2, "sh", "-c", script).start()) {
      job.awaitStdout("up\n"::equals);
      TestHosts.signal(job, "STOP");
      shell("touch go; until [ -e alive ]; do sleep 0.1; done").run().expect(0);
      TestHosts.signal(job, "CONT");
      job.signal("CONT");
      job.finishInput("on\n".getBytes(UTF_8));
      assertThat(job.await().expect(0).lines()).containsExactly("up", "on");
    }
  }

  @Test
  void aJobInTheBackgroundOfATerminalIsNotStoppedForInput() throws IOException {
    Files.writeString(
        directory.resolve("job.sh"),
        "set -m; \"$WEFT\" run --host bee sh -c 'sleep 0.5; echo done' & wait $!");
    Result result =
        hosts
            .command("script", "-qec", "bash job.sh", "/dev/null")
            .env("WEFT", Command.HOME.resolve("bin/weft"))
            .run()
            .expect(0);
    assertThat(result.stdout()).startsWith("done");
  }

  @Test
  void aHostThatWillNotDoGetsOneLineAndNoRankStarts() {
    String jdks = "/usr/lib/jvm " + System.getProperty("java.home");
    hosts
        .command("ssh", "cat", "for d in " + jdks + "; do mount -t tmpfs none $d; done; true")
        .run();
    try {
      Result result =
          run("--host", "ant,cat,nowhere.invalid,10.78.0.1", "echo", "started").run().expect(1);
      assertThat(result.stdout()).isEmpty();
      assertThat(result.stderr().lines())
          .satisfiesExactly(
              line ->
                  assertThat(line)
                      .startsWith(
                          "weft: cannot start on cat: it has no Java that will do: install JDK 25"),
              line ->
                  assertThat(line)
                      .startsWith("weft: cannot start on nowhere.invalid: ssh: Could not resolve"),
              line ->
                  assertThat(line)
                      .startsWith("weft: cannot start on 10.78.0.1: ")
                      .endsWith("Network is unreachable"));
    } finally {
      hosts.command("ssh", "cat", "umount -q " + jdks).run();
    }
  }

  @Test
  void aMistakeThatAllHostsFindIsToldOnce() throws IOException {
    Files.writeString(directory.resolve("Bad.java"), "void main() { oops(); }");
    Result result = run("--host", "ant,bee", "Bad.java").run().expect(1);
    assertThat(result.stderr())
        .containsOnlyOnce("cannot find symbol")
        .endsWith("weft: cannot start on ant, bee: Bad.java does not compile\n");
  }

  @Test
  void whatALoginScriptPrintsIsSkipped() throws IOException {
    Files.writeString(
        directory.resolve("chatty"),
        "printf 'Welcome\\nno line feed'; echo motd >&2; exec ssh \"$@\"");
    Result result = run("--ssh", "sh chatty", "--host", "bee", "hostname").run().expect(0);
    assertThat(result.stdout() + result.stderr()).isEqualTo("bee\n");
  }

  @Test
  void theSelftestPasses() {
    Result result =
        hosts
            .weft("selftest", "--host", "ant,bee,cat", "--repeat", 1)
            .timeout(Duration.ofMinutes(3))
            .run()
            .expect(0);
    assertThat(result.stdout()).contains("first-contact", "tcp");
  }

  @Test
  void aDeadlockIsProven() {
    Result result =
        run("--host", "ant,bee", Command.HOME.resolve("examples/WrongTag.java")).run().expect(35);
    assertThat(result.stderr())
        .containsOnlyOnce("weft: deadlock")
        .contains("WrongTag.java:16", "tag 7");
  }

  @Test
  void inspectShowsEveryHostAndTheRoutesBetweenRanks() {
    try (Running job = run("--host", "ant:2,head", Roles.named("wait")).start()) {
      job.awaitStdout("met\n"::equals);
      String pid =
          shell("pgrep -of 'dev.weft.cli.Main wef[t] run'").run().expect(0).stdout().strip();
      assertThat(hosts.weft("inspect", pid).run().expect(0).stdout())
          .startsWith("nothing has moved")
          .contains("ranks 1-2 wait for rank 0", "Hosts\n  ranks 0-1  ant\n  rank 2     head\n");
      String json =
          hosts.weft("inspect", "--json", pid).run().expect(0).stdout().replaceAll("\\s", "");
      assertThat(json)
          .contains(
              "\"rank\":1,\"host\":\"ant\"",
              "\"rank\":1,\"route\":\"shm",
              "\"rank\":2,\"route\":\"tcp");
      job.finishInput(new byte[3]);
      assertThat(job.await().expect(0).lines())
          .containsExactly("met", "read 3", "read 3", "read 3");
    }
  }

  @Test
  void spawnedRanksTakeTheFreeSlotsOfOtherHosts() {
    Result result = run("--host", "ant,bee,cat", "-n", 1, Roles.named("spawn")).run().expect(0);
    assertThat(result.lines()).containsExactlyInAnyOrder("spawned on bee", "spawned on cat");
  }
}
