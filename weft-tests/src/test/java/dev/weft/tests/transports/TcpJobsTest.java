package dev.weft.tests.transports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sockets of a job on one host. */
@TwoAtATime
class TcpJobsTest {
  @Test
  void oneJobMixesSharedMemoryAndTcp() {
    List<String> program = Way.java(AllPairs.class);
    try (Running job =
        Command.mpirun("-n", 2, program, ":", "-n", 1, "-x", "WEFT_TRANSPORT=tcp", program)
            .start()) {
      List<AllPairs.Rank> ranks = AllPairs.Rank.await(job, 3);
      assertThat(ranks).map(AllPairs.Rank::inboxes).containsExactly(2, 2, 0);
      assertThat(ranks).map(rank -> sockets(rank, "established").size()).containsExactly(1, 1, 2);
      assertEndsWell(job);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"--transport auto", "--transport tcp", "--native off"})
  void ranksListenOnLoopbackOnlyAndOutliveGarbage(String flags) throws IOException {
    try (Running job =
        Job.ofNewApi(2).with(Job.QUICK_START).with(flags).command(AllPairs.class).start()) {
      for (AllPairs.Rank rank : AllPairs.Rank.await(job, 2)) {
        List<String> places = sockets(rank, "listening");
        assertThat(places)
            .singleElement()
            .asString()
            .matches("(127\\.0\\.0\\.1|\\[::ffff:127\\.0\\.0\\.1\\]):\\d+");
        try (Socket client =
            new Socket(
                InetAddress.ofLiteral("127.0.0.1"),
                Integer.parseInt(places.getFirst().replaceFirst(".*:", "")))) {
          client.setSoTimeout(30_000);
          client.getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes(UTF_8));
          assertThat(client.getInputStream().readAllBytes())
              .as("all until it hangs up")
              .hasSize(32)
              .startsWith("WEFT".getBytes(UTF_8));
        }
      }
      assertEndsWell(job);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"--transport tcp", "--native off"})
  void aKilledRankIsNamedOnce(String flags) {
    try (Running job =
        Job.ofNewApi(3).with(Job.QUICK_START).with(flags).command(AllPairs.class).start()) {
      // The others are waiting for this one.
      ProcessHandle.of(AllPairs.Rank.await(job, 3).getFirst().pid())
          .orElseThrow()
          .destroyForcibly();
      assertThat(job.await().expect(137).stderr())
          .isEqualTo("weft: rank 0 was killed by SIGKILL (status 137)\n");
    }
  }

  private static void assertEndsWell(Running job) {
    job.finishInput(new byte[0]);
    assertThat(job.await().expect(0).stderr()).isEmpty();
  }

  /** The local addresses of a rank's TCP sockets that are in some state. */
  private static List<String> sockets(AllPairs.Rank rank, String state) {
    return Command.of("ss", "-Htnp", "state", state).run().expect(0).lines().stream()
        .filter(line -> line.contains("pid=" + rank.pid() + ","))
        .map(line -> line.split("\\s+", -1)[2])
        .toList();
  }
}
