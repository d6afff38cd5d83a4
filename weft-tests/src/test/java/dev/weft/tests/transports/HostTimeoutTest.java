package dev.weft.tests.transports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Light;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * A host that stops answering is given up in time, in native mode and through NIO, whether its link
 * is idle, has data in flight or has a full window. A process that is stopped never is.
 */
@Light
class HostTimeoutTest {
  private static final long TIMEOUT_MILLIS = Outage.TIMEOUT_SECONDS * 1000L;

  @Test
  void aStoppedProcessOutlastsTheTimeoutButItsHostDoesNotWhenPacketsVanish() {
    // By then a kernel that backs off freely has left more than the timeout between two probes.
    int stoppedSeconds = 3 * Outage.TIMEOUT_SECONDS + 1;
    check(
        "good", "10.1.0.2", stoppedSeconds, "nsenter --target FAR --net ip address flush dev good");
  }

  @Test
  void aHostIsGivenUpWhenTheRouteToItGoes() {
    check("six", "fd00::2", 0, "ip link set dev six down");
  }

  private static void check(String cable, String host, int stoppedSeconds, String cut) {
    String settings = "tcp-include=" + cable;
    try (Hosts hosts = Hosts.make();
        Running far =
            Command.of(Hosts.enter(hosts.far()), Way.java(Outage.class, settings)).start()) {
      String addresses = far.awaitStdout(text -> text.endsWith("\n")).strip();
      String pid = Long.toString(far.pid());
      List<String> near =
          Way.java(
              Outage.class,
              settings,
              pid,
              addresses,
              Integer.toString(stoppedSeconds),
              cut.replace("FAR", pid));
      List<String> losses = Command.of(Hosts.enter(hosts.near()), near).run().expect(0).lines();

      assertThat(losses).hasSameSizeAs(Outage.LINKS);
      for (String loss : losses) {
        String[] fields = loss.split("\\|", 3);
        // An idle link was last heard from up to a second before the cut.
        assertThat(Long.parseLong(fields[1]))
            .as(loss)
            .isBetween(TIMEOUT_MILLIS / 4, TIMEOUT_MILLIS + 2500);
        assertThat(fields[2])
            .startsWith("PEER_DIED")
            .contains(
                "its host " + host + " did not answer within the 2 s of --host-timeout-seconds");
      }
    }
  }
}
