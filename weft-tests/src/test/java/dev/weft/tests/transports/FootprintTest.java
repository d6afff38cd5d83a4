package dev.weft.tests.transports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Job;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The library's memory in a job of 64 real ranks. */
class FootprintTest {
  private static final String TRANSPORT = System.getProperty("weft-test.footprint", "shm");

  @Test
  void sixtyFourRanksTakeAtMostTwiceAsMuchEachAsFour() {
    List<Long> few = kibibytes(4);
    List<Long> many = kibibytes(64);
    assertThat(many.get(0)).as("at the start").isPositive().isLessThanOrEqualTo(2 * few.get(0));
    assertThat(many.get(1)).as("after all pairs have talked").isLessThanOrEqualTo(2 * few.get(1));
  }

  private static List<Long> kibibytes(int ranks) {
    List<String> lines =
        Job.ofNewApi(ranks)
            .with(Job.QUICK_START + " -XX:+UseSerialGC -Xmx64m --transport " + TRANSPORT)
            .command(Footprint.class)
            .timeout(Duration.ofSeconds(110))
            .run()
            .expect(0)
            .lines();
    System.out.println(ranks + " ranks, KiB of heap, buffers, inboxes and page tables: " + lines);
    return lines.stream()
        .map(line -> Stream.of(line.split(" ")).mapToLong(Long::parseLong).sum())
        .toList();
  }
}
