package dev.weft.fabric.setup;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.library.LibraryTransport;
import dev.weft.fabric.transport.tcp.TcpAddress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
    for (String name : libraries(settings)) {
      lines.add(describeLibrary(name, settings));
    }
    lines.add(
        "A library's sockets were tried on loopback alone. Between hosts they use the network.");
    lines.addAll(describeChoice(settings));
    return lines;
  }

  private static Set<String> libraries(Settings settings) {
    Set<String> names = new LinkedHashSet<>(List.of("ofi:tcp", "ofi:verbs;ofi_rxm", "ucx"));
    if (settings.text(Setting.TRANSPORT).startsWith("ofi")) {
      names.add(settings.text(Setting.TRANSPORT));
    }
    return names;
  }

  /** It opens as in a job on one host, so that it listens on loopback alone. */
  private static String describeLibrary(String name, Settings settings) {
    try {
      Transports opened =
          Transports.open(
              owner(Transports.Role.RANK_ON_ONE_HOST),
              settings.with(Setting.TRANSPORT, name),
              Platform.system(),
              _ -> {});
      String text = ((LibraryTransport) opened.all().getLast()).describe();
      opened.all().forEach(Transport::close);
      return name + ": available, " + text;
    } catch (IOException failure) {
      Throwable cause = failure.getCause() instanceof IOException inner ? inner : failure;
      return name + ": not available: " + cause.getMessage();
    }
  }

  /** What a job that spans hosts would take, and why. */
  private static List<String> describeChoice(Settings settings) {
    List<String> ports = Libraries.ports();
    String found =
        "RDMA ports: "
            + (ports.isEmpty()
                ? "none is active in " + RdmaPorts.DIRECTORY
                : String.join(", ", ports));
    return List.of("", found, "Between hosts: " + choice(settings, ports));
  }

  private static String choice(Settings settings, List<String> ports) {
    if (!settings.is(Setting.TRANSPORT, "auto")) {
      return settings.text(Setting.TRANSPORT)
          + ", because "
          + Setting.TRANSPORT.variable()
          + " says so";
    }
    if (ports.isEmpty()) {
      return "tcp, because there is no RDMA network";
    }
    List<String> notes = new ArrayList<>();
    try {
      Transports opened =
          Transports.open(
              owner(Transports.Role.RANK_AMONG_HOSTS), settings, Platform.system(), notes::add);
      String text =
          opened.all().getLast() instanceof LibraryTransport library
              ? library.libraryName()
                  + ", because it is the first library that can drive an RDMA port"
              : "tcp, because "
                  + (notes.isEmpty()
                      ? "native calls are off, or only loopback is in use"
                      : notes.getLast().split(", because ", 2)[1]);
      opened.all().forEach(Transport::close);
      return text;
    } catch (IOException failure) {
      return "nothing: " + failure.getMessage();
    }
  }

  private static Transports.Owner owner(Transports.Role role) {
    return new Transports.Owner(0, new byte[1], 1, 0, role);
  }

  private static String describe(Settings settings, List<String> notes) throws IOException {
    Transports.Owner owner = owner(Transports.Role.ON_ITS_OWN);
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
