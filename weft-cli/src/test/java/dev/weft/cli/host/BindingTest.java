package dev.weft.cli.host;

import static dev.weft.cli.host.Binding.parse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BindingTest {
  @TempDir Path cpus;

  /** Two sockets of two cores. Processors n and n + 4 are the threads of one core. */
  @BeforeEach
  void describeMachine() throws IOException {
    for (int cpu = 0; cpu < 8; cpu++) {
      int core = cpu % 4;
      Path topology = Files.createDirectories(cpus.resolve("cpu" + cpu + "/topology"));
      Files.writeString(topology.resolve("thread_siblings_list"), core + "," + (core + 4) + "\n");
      Files.writeString(topology.resolve("core_siblings_list"), core < 2 ? "0-1,4-5" : "2-3,6-7");
      Path node = Files.createDirectory(topology.resolveSibling("node0"));
      Files.writeString(node.resolve("cpulist"), "0-7\n");
    }
  }

  @Test
  void groupsProcessorsByWhatTheyShare() throws IOException {
    assertThat(Binding.HWTHREAD.places(parse("0-7"), cpus)).hasSize(8);
    assertThat(Binding.CORE.places(parse("0-7"), cpus))
        .containsExactly(parse("0,4"), parse("1,5"), parse("2,6"), parse("3,7"));
    assertThat(Binding.SOCKET.places(parse("0-7"), cpus))
        .containsExactly(parse("0,1,4,5"), parse("2,3,6,7"));
    assertThat(Binding.NUMA.places(parse("0-7"), cpus)).containsExactly(parse("0-7"));
  }

  @Test
  void staysWithinTheAllowedProcessors() throws IOException {
    assertThat(Binding.CORE.places(parse("1,5-6"), cpus)).containsExactly(parse("1,5"), parse("6"));
  }
}
