package dev.weft.cli.place;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {
  /** The hosts a, b and c have 4, 2 and 2 of whatever is measured. */
  private static Layout layout(String hostfile, String mapping) {
    Layout layout =
        new Layout(Hostfile.parse("hosts", hostfile.replace(';', '\n')), Mapping.parse(mapping));
    Map<HostName, Integer> counts = new HashMap<>();
    layout.unmeasured().forEach(host -> counts.put(host, host.name().equals("a") ? 4 : 2));
    return layout.measured(counts);
  }

  private static String names(List<HostName> hosts) {
    return String.join("", hosts.stream().map(HostName::name).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a:2;b:2;c:2             | slot         | 3 | aab
          a:2;b:2;c:2             | node         | 4 | abca
          a:1;b:3                 | node         | 4 | abbb
          a:2;b:1                 | slot         | 6 | aaaabb
          a:1;b:1                 | node         | 5 | ababa
          a slots=1 max_slots=1;b:1 | slot       | 4 | abbb
          a;b                     | core         | 0 | aaaabb
          a;b                     | slot:PE=2    | 0 | aab
          a:9;b:9                 | ppr:2:node   | 0 | aabb
          a:9;b:9                 | ppr:1:socket | 0 | aaaabb
          """)
  void placesRanks(String hostfile, String mapping, int ranks, String expected) {
    Layout layout = layout(hostfile, mapping);
    assertThat(names(layout.place(ranks == 0 ? layout.slots() : ranks, _ -> 0)))
        .isEqualTo(expected);
  }

  @Test
  void laterRanksTakeTheSlotsThatAreLeft() {
    List<HostName> hosts =
        layout("a:2;b:2", "slot").place(3, host -> host.name().equals("a") ? 1 : 0);
    assertThat(names(hosts)).isEqualTo("abb");
  }

  @Test
  void maxSlotsAreNeverPassed() {
    assertThatThrownBy(() -> layout("a max_slots=2;b max_slots=1", "slot").place(4, _ -> 0))
        .hasMessage("the max_slots of the hosts leave room for 3 of 4 ranks");
  }

  @Test
  void aListChoosesAmongTheHostsOfAFile() {
    List<Berth> file = Hostfile.parse("hosts", "a:2\nann@b:3\nc:4");
    assertThat(HostList.parse("--host", List.of("c:1,b")).among(file, "hosts"))
        .containsExactly(Berth.of(file.get(2).host(), 1), file.get(1));
    assertThatThrownBy(() -> HostList.parse("--host", List.of("d")).among(file, "hosts"))
        .hasMessage("--host names d, which is not a host of hosts");
  }

  @Test
  void readsTheAllocationOfSlurm() {
    assertThat(Allocation.expand("gpu1,n[08-10,7]x,r[1-2]-[1,3]"))
        .containsExactly("gpu1", "n08x", "n09x", "n10x", "n7x", "r1-1", "r1-3", "r2-1", "r2-3");
    Map<String, String> job =
        Map.of(
            "SLURM_JOB_NODELIST",
            "n[1-3]",
            "SLURM_TASKS_PER_NODE",
            "4(x2),1",
            "SLURMD_NODENAME",
            "n1");
    assertThat(Allocation.read(job))
        .containsExactly(
            Berth.of(HostName.HERE, 4),
            Berth.of(new HostName("", "n2"), 4),
            Berth.of(new HostName("", "n3"), 1));
    assertThatThrownBy(() -> Allocation.expand("n[1-999999999]"))
        .hasMessageContaining("more than 4096");
  }
}
