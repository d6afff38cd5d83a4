package dev.weft.tests.transports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Light;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An endpoint on one of two {@link Hosts} looks for a way to one on the other. */
@Light
class TwoHostsTest {
  private static Hosts hosts;

  @BeforeAll
  static void makeHosts() {
    hosts = Hosts.make();
  }

  @AfterAll
  static void endHosts() {
    if (hosts != null) {
      hosts.close();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      transport=tcp                                  | 10.1.0.2
      transport=tcp tcp-include=lo,bridge0,hole,good | 10.1.0.2
      native=off tcp-include=lo,bridge0,hole,good    | 10.1.0.2
      transport=tcp tcp-exclude=10.1.0.0/16          | [fd00::2]
      transport=tcp tcp-include=::/0                 | [fd00::2]
      native=off tcp-include=six                     | [fd00::2]
      """)
  void itFindsTheAddressThatWorks(String settings, String host) {
    // With this much patience, only trying the next address meanwhile gets past the hole in time.
    assertThat(call(settings + " connect-millis=600000", Hosts.enter(hosts.far())))
        .contains("(tcp to " + host + ":");
  }

  @ParameterizedTest
  @ValueSource(strings = {"transport=tcp", "native=off connect-millis=300"})
  void anUnreachablePeerIsAnErrorWithTheAddressesTried(String settings) {
    assertThat(call(settings + " tcp-exclude=good,six", Hosts.enter(hosts.far())))
        .matches(
            "send of .* to endpoint \\w{8}.*: it cannot be reached: tried 10.9.0.2:\\d+ \\(no answer in (5000|300) ms\\)");
  }

  @Test
  void aPeerWithOnlyAddressesThatThisHostHasTooIsNotFoundHere() {
    assertThat(call("transport=tcp tcp-include=bridge0", Hosts.enter(hosts.far())))
        .containsPattern(
            "cannot be reached: tried 172.17.0.1:\\d+ \\((Connection refused|it is this endpoint itself)\\)");
  }

  @Test
  void oneHostMeansSharedMemoryUnlessProcessesCannotSeeEachOther() {
    List<String> near = Hosts.enter(hosts.near());
    assertThat(call("transport=auto", near)).contains("(shm to process ");
    List<String> contained =
        Stream.concat(near.stream(), Stream.of("unshare", "--pid", "--kill-child", "--mount-proc"))
            .toList();
    assertThat(call("transport=auto", contained)).contains("(tcp to 127.0.0.1:");
  }

  /** Calls, from the near host, a server that runs under a wrapper. Both have the same settings. */
  private static String call(String settings, List<String> serversWrapper) {
    try (Running server = Command.of(serversWrapper, Way.java(Echo.class, settings)).start()) {
      String address = server.awaitStdout(text -> text.endsWith("\n")).strip();
      Result result =
          Command.of(Hosts.enter(hosts.near()), Way.java(Echo.class, settings, address))
              .timeout(Way.PATIENCE)
              .run()
              .expect(0);
      assertThat(result.stderr()).isEmpty();
      return result.stdout().strip();
    }
  }
}
