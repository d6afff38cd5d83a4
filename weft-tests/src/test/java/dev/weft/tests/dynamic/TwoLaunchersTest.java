package dev.weft.tests.dynamic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import java.util.Base64;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that know nothing of each other but a port's name. */
@TwoAtATime
class TwoLaunchersTest {
  private static Command job(int ranks, String transport, Object... arguments) {
    return Job.ofNewApi(ranks)
        .with("--transport " + transport)
        .with(Job.QUICK_START)
        .command(Roles.class, arguments);
  }

  @ParameterizedTest
  @CsvSource({"shm, auto", "auto, tcp"})
  void aClientJoinsAServer(String serversTransport, String clientsTransport) {
    try (Running server = job(2, serversTransport, "serve").start()) {
      String[] words = server.awaitStdout(text -> text.endsWith("\n")).strip().split(" ", -1);
      byte[] address = Base64.getUrlDecoder().decode(words[0].replaceFirst(".*:", ""));
      assertThat(new String(address, ISO_8859_1) + HexFormat.of().formatHex(address))
          .as("the port's name, against the job's secret")
          .doesNotContain(words[1]);
      Result client = job(1, clientsTransport, "visit", words[0]).run().expect(0);
      assertThat(client.lines())
          .hasSize(4)
          .startsWith(
              "Optional.empty",
              "[bye]",
              "PEER rank 0: recv cannot finish, because rank 1 of another launcher's job has closed its session");
      assertThat(client.lines().getLast()).startsWith("PORT rank 0: connect finds the port closed");
      assertThat(server.await().expect(0).stderr()).doesNotContain("gone");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "tcp"})
  void aDeadClientIsReportedAndADeadServersPortRefused(String transport) {
    String name;
    try (Running server = job(1, transport, "serveAnySource").start()) {
      name = server.awaitStdout(text -> text.endsWith("\n"));
      job(1, transport, "connectAndDie", name).run().expect(137);
      server.awaitStderr(
          "weft: rank 0 of another launcher's job has gone or cannot be reached\n"::equals);
      server.signal("TERM");
      server.await().expect(143);
    }
    assertThat(job(1, transport, "connect", name).run().expect(0).stdout())
        .startsWith("PORT rank 0: connect finds the port closed or out of reach");
  }
}
