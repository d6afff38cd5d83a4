package dev.weft.fabric.setup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RdmaPortsTest {
  @Test
  void onlyActivePortsCount(@TempDir Path sysfs) throws IOException {
    assertThat(RdmaPorts.active(sysfs.resolve("absent"))).isEmpty();
    for (String line :
        List.of(
            "mlx5_1 2 4: ACTIVE",
            "mlx5_1 1 1: DOWN",
            "hfi1_0 1 5: ACTIVE_DEFER",
            "mlx5_0 1 4: ACTIVE")) {
      String[] words = line.split(" ", 3);
      Path port =
          Files.createDirectories(sysfs.resolve(words[0]).resolve("ports").resolve(words[1]));
      Files.writeString(port.resolve("state"), words[2] + "\n");
    }
    Files.createDirectories(sysfs.resolve("unreadable/ports/1"));
    assertThat(RdmaPorts.active(sysfs)).containsExactly("mlx5_0:1", "mlx5_1:2");
  }
}
