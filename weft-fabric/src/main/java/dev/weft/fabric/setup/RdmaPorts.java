package dev.weft.fabric.setup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** Finds this host's RDMA networks in sysfs, which takes no library. */
final class RdmaPorts {
  static final String DIRECTORY = "/sys/class/infiniband";

  private RdmaPorts() {}

  /** The ports that are active, as in {@code mlx5_0:1}. */
  static List<String> active(Path directory) {
    List<String> active = new ArrayList<>();
    for (String device : names(directory)) {
      Path ports = directory.resolve(device).resolve("ports");
      for (String port : names(ports)) {
        if (isActive(ports.resolve(port))) {
          active.add(device + ":" + port);
        }
      }
    }
    return active;
  }

  private static List<String> names(Path directory) {
    String[] names = directory.toFile().list();
    return names == null ? List.of() : List.copyOf(new TreeSet<>(List.of(names)));
  }

  private static boolean isActive(Path port) {
    try {
      return Files.readString(port.resolve("state")).strip().endsWith(": ACTIVE");
    } catch (IOException unreadable) {
      return false;
    }
  }
}
