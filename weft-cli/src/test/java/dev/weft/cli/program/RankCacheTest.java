package dev.weft.cli.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankCacheTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          16  | -XX:MaxRAMPercentage=37.5 -ea -Dsteps=1 -Djava.io.tmpdir=/x | rank.aot
          256 | -XX:MaxRAMPercentage=37.5                    | wide-rank.aot
          256 | -XX:MaxRAMPercentage=1.171                   | rank.aot
          256 | -Xmx4g -XX:MaxRAMPercentage=37.5             | rank.aot
          16  | -Xmx1g -Xmx32G                               | wide-rank.aot
          16  | -XX:MaxRAMPercentage=75 -Xms40g              | wide-rank.aot
          16  | -Xmx32500m                                   |
          16  | -Xmx1g -Xms2m -XX:+UseSerialGC               |
          16  | -Xmx64m -Xmn63m                              |
          1   | -XX:MaxRAMPercentage=0.5                     |
          16  | -Xmx1g -XX:+UseZGC                           |
          16  | -Xmx1g -XX:+UseCompactObjectHeaders          |
          16  | -Xmx1g -javaagent:a.jar                      |
          16  | -Xmx1g --add-opens                           |
          16  | -Xmx1g -Djava.system.class.loader=L          |
          16  | -Xmx1g -XX:AOTCache=own.aot                  |
          16  | -Xmx1g -Xshare:off                           |
          16  | -Xmx1g @options                              |
          """)
  void aCacheIsGivenOnlyWhereItFits(long gibibytes, String options, String cache) {
    assertThat(RankCache.choose(List.of(options.split(" ")), gibibytes << 30))
        .isEqualTo(Optional.ofNullable(cache));
  }
}
