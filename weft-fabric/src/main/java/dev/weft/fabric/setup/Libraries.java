package dev.weft.fabric.setup;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.provider.Provider;
import dev.weft.fabric.provider.Wish;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.library.LibraryTransport;
import dev.weft.fabric.transport.tcp.TcpTransport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Consumer;

/**
 * Chooses a network library, and opens a transport on it. Nothing is loaded before it is wanted.
 */
record Libraries(
    Transports.Owner owner,
    TcpTransport lifelines,
    Settings settings,
    Platform platform,
    Consumer<String> notes) {
  /** The transport that the setting names. */
  LibraryTransport named(String name) throws IOException {
    try {
      return open(name, /* isRequired= */ true, ports());
    } catch (IOException failure) {
      throw new IOException(
          "the transport " + name + " is not available: " + failure.getMessage(), failure);
    }
  }

  static List<String> ports() {
    return RdmaPorts.active(Path.of(RdmaPorts.DIRECTORY));
  }

  /**
   * The first library that can drive one of these ports.
   *
   * @throws IOException with each one's reason
   */
  LibraryTransport forRdma(List<String> ports) throws IOException {
    List<String> reasons = new ArrayList<>();
    for (String name : List.of("ucx", "ofi:verbs;ofi_rxm")) {
      try {
        return open(name, /* isRequired= */ false, ports);
      } catch (IOException failure) {
        reasons.add(name + ": " + failure.getMessage());
      }
    }
    throw new IOException(
        "no library can drive "
            + String.join(", ", ports)
            + " ("
            + String.join("; ", reasons)
            + ")");
  }

  private LibraryTransport open(String name, boolean isRequired, List<String> ports)
      throws IOException {
    String[] parts = name.split(":", 2);
    boolean isConfined =
        owner.role() == Transports.Role.RANK_ON_ONE_HOST
            || !(settings.text(Setting.TCP_INCLUDE) + settings.text(Setting.TCP_EXCLUDE)).isEmpty();
    List<InetAddress> hosts =
        isConfined
            ? lifelines.places().stream().map(InetSocketAddress::getAddress).toList()
            : List.of();
    Wish wish =
        new Wish(parts.length == 2 ? parts[1] : "", !isRequired, ports, hosts, owner.jobSize());
    return new LibraryTransport(
        owner.id(),
        lifelines,
        provider(parts[0]).open(wish),
        isRequired,
        settings,
        platform,
        notes);
  }

  private static Provider provider(String name) throws IOException {
    for (Provider provider : ServiceLoader.load(Provider.class, Provider.class.getClassLoader())) {
      if (provider.name().equals(name)) {
        return provider;
      }
    }
    throw new IOException("weft-" + name + ".jar is not on the class path");
  }
}
