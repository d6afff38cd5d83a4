package dev.weft.fabric;

import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.PeerId;
import dev.weft.fabric.transport.shm.ShmTransport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Finds out, by trying them, which transports work on this machine. */
public final class Capabilities {
  private Capabilities() {}

  /** A line for each transport, and for each remark on it. */
  public static List<String> describe() {
    List<String> lines = new ArrayList<>(List.of("self: available"));
    List<String> notes = new ArrayList<>();
    long self = PeerId.of(0, 0);
    try (ShmTransport shm = ShmTransport.open(self, 1, 0, Settings.defaults(), notes::add)) {
      Link link = shm.connect(self, shm.address());
      boolean singleCopy = link != null && link.bulk() != null;
      lines.add("shm: available, " + (singleCopy ? "with" : "without") + " single copy");
      lines.addAll(notes);
    } catch (IOException failure) {
      lines.add("shm: not available: " + failure.getMessage());
    }
    return lines;
  }
}
