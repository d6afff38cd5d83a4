package dev.weft.tests.networks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.cluster.TestHosts;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The transports over libfabric and UCX, on sockets. {@code dev/guest} runs them on verbs. */
@TwoAtATime
class LibrariesTest {
  /** Keeps the reads and writes that RDMA devices get under test, where there are only sockets. */
  private static final String REMOTE_LANE = "-Dweft-fabric.test.force-remote-lane=true";

  @ParameterizedTest
  @ValueSource(strings = {"ofi:tcp", "ucx"})
  @Timeout(300)
  void theFabricKeepsItsContract(String transport) {
    Namespace.requireLibraryOf(transport);
    Result result =
        Namespace.command(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "--enable-native-access=ALL-UNNAMED",
                Job.QUICK_START,
                "-XX:+UseSerialGC",
                "-Dweft-test.home=" + Command.HOME,
                "-Dweft-test.network=" + transport,
                "-Dweft-test.caches=false",
                REMOTE_LANE,
                "-cp",
                System.getProperty("java.class.path")
                    + ":"
                    + Command.HOME.resolve("weft-fabric/target/test-classes"),
                Suite.class.getName())
            .timeout(Duration.ofSeconds(280))
            .run();
    assertThat(result.status()).as(result.stdout() + result.stderr()).isZero();
    assertThat(result.stderr())
        .as("a remote read or write that failed")
        .doesNotContain("are copied");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ofi:tcp", "ucx"})
  void theSelftestPasses(String transport) {
    Namespace.requireLibraryOf(transport);
    Result result =
        Namespace.weft("selftest", "-n", 2, "--transport", transport, "--repeat", 1)
            .run()
            .expect(0);
    assertThat(result.stderr()).isEmpty();
    assertThat(result.lines().stream().skip(1))
        .hasSize(6)
        .allMatch(row -> row.matches("[a-z-]+ +" + transport + " +pass 1/1 +pass 1/1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ofi:tcp", "ucx"})
  void ranksUseWindowsSleepAndAreProvenDeadlocked(String transport) {
    Namespace.requireLibraryOf(transport);
    Result result =
        Namespace.weft(
                "run",
                "-n",
                2,
                "--transport",
                transport,
                Job.QUICK_START,
                REMOTE_LANE,
                "-cp",
                Job.CLASS_PATH,
                Ranks.class.getName())
            .run()
            .expect(35);
    assertThat(result.lines()).containsExactly("slept");
    assertThat(result.stderr()).startsWith("weft: deadlock: ranks 0-1 can never continue");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ofi:tcp", "ucx"})
  void aHostThatIsCutOffInMidTransferIsNamedAndTheOthersGoOn(
      String transport, @TempDir Path directory) {
    Namespace.requireLibraryOf(transport);
    try (TestHosts hosts = TestHosts.withSsh(directory);
        Running job =
            hosts
                .weft(
                    "run",
                    "--host",
                    "ant,bee,cat",
                    "--transport",
                    transport,
                    "--host-timeout-seconds",
                    3,
                    "--survive",
                    Job.QUICK_START,
                    "-cp",
                    Job.CLASS_PATH,
                    Traffic.class.getName())
                .start()) {
      job.awaitStdout(text -> text.startsWith("met\n"));
      hosts.cut("bee");
      Result result = job.await().expect(0);
      assertThat(result.lines()).containsExactly("met", "go on", "go on");
      assertThat(result.stderr()).contains("weft: rank 1 on bee ").doesNotContain("are copied");
      hosts.awaitNoStrays();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ofi:tcp", "ucx"})
  void aLinkThatIsCutAndReturnsCrashesNothingAndWritesNothingLate(
      String transport, @TempDir Path directory) {
    Namespace.requireLibraryOf(transport);
    Result result =
        Namespace.command(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "--enable-native-access=ALL-UNNAMED",
                Job.QUICK_START,
                "-XX:ErrorFile=" + directory.resolve("crash.log"),
                "-cp",
                System.getProperty("java.class.path"),
                Outage.class.getName(),
                transport)
            .run()
            .expect(0);
    assertThat(result.lines()).containsExactly("nothing came late");
  }

  @Test
  void infoSaysWhatItFoundAndWhatIsMissing() {
    Namespace.requireLibraryOf("ofi");
    Namespace.requireLibraryOf("ucx");
    assertThat(
            Namespace.weft("info").env("WEFT_TRANSPORT", "ofi:nonesuch").run().expect(0).stdout())
        .contains(
            "ofi:tcp: available, libfabric ",
            "ucx: available, UCX ",
            "; no RDMA, so it copies",
            "tried on loopback alone",
            "has no provider nonesuch that works here",
            "These work: ");
    assertThat(Namespace.weft("info").env("WEFT_TRANSPORT", "ofi:shm").run().expect(0).stdout())
        .contains(
            "ofi:shm: not available: libfabric's providers for shared memory are not supported");
    // A port that no device stands behind, and two files that are not libraries.
    String script =
        """
        mount -t tmpfs none /sys/class
        mkdir -p /sys/class/infiniband/fake0/ports/1
        echo '4: ACTIVE' >/sys/class/infiniband/fake0/ports/1/state
        ip address add 10.9.9.9/32 dev lo
        for file in $(/sbin/ldconfig -p | awk '/libfabric.so.1 |libucp.so.0 / { print $NF }'); do
          mount --bind /dev/null "$file"
        done
        exec bin/weft info
        """;
    assertThat(Namespace.command("sh", "-ec", script).run().expect(0).stdout())
        .contains(
            "ofi:tcp: not available: libfabric.so.1 cannot be loaded: install the package libfabric1",
            "ucx: not available: libucp.so.0 cannot be loaded: install the package libucx0",
            "RDMA ports: fake0:1",
            "Between hosts: tcp, because no library can drive fake0:1 (ucx: libucp.so.0 cannot be loaded");
  }
}
