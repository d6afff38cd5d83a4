package dev.weft.fabric.setup;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.tcp.TcpAddress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Finds out, by trying them, which transports work on this machine. */
public final class Capabilities {
  private Capabilities() {}

  /** A line for each transport, and for each remark on it. */
  public static List<String> describe(Settings settings) {
    List<String> lines = new ArrayList<>(List.of("self: available"));
    for (String name : List.of("shm", "tcp")) {
      List<String> notes = new ArrayList<>();
      try {
        lines.add(name + ": available, " + describe(settings.with(Setting.TRANSPORT, name), notes));
        lines.addAll(notes);
      } catch (IOException failure) {
        lines.add(name + ": not available: " + failure.getMessage());
      }
    }
    return lines;
  }

  private static String describe(Settings settings, List<String> notes) throws IOException {
    Transports.Owner owner = new Transports.Owner(0, new byte[1], 1, 0, Transports.Role.ON_ITS_OWN);
    Transports opened = Transports.open(owner, settings, Platform.system(), notes::add);
    try {
      if (opened.tcp() != null) {
        return "on "
            + opened.tcp().places().stream()
                .map(place -> TcpAddress.host(place.getAddress()))
                .collect(Collectors.joining(", "));
      }
      Transport shm = opened.all().getFirst();
      Link link = shm.connect(owner.id(), shm.address());
      return (link != null && link.bulk() != null ? "with" : "without") + " single copy";
    } finally {
      opened.all().forEach(Transport::close);
    }
  }
}
