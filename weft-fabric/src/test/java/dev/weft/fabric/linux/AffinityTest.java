package dev.weft.fabric.linux;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class AffinityTest {
  @Test
  void aThreadThatHasLeftItsCoreMayStillUseAllThatItCould() throws IOException {
    String before = allowedCores();
    Affinity affinity = new Affinity();
    for (int i = 0; i < 10; i++) {
      affinity.leaveCore();
      assertThat(allowedCores()).isEqualTo(before);
    }
  }

  private static String allowedCores() throws IOException {
    return Files.readAllLines(Path.of("/proc/thread-self/status")).stream()
        .filter(line -> line.startsWith("Cpus_allowed_list"))
        .findFirst()
        .orElseThrow();
  }
}
