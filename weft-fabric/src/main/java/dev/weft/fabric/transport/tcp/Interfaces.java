package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.settings.InterfaceList;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Chooses the addresses to listen on, and the order in which to try those of a peer. */
final class Interfaces {
  /** An address of this host. */
  record Own(String name, InetAddress address, int prefixBits) {
    @Override
    public String toString() {
      return name + " " + TcpAddress.host(address);
    }
  }

  private Interfaces() {}

  /** The addresses of the interfaces that are up. Link-local IPv6 means nothing to another host. */
  static List<Own> ofThisHost() throws IOException {
    List<Own> all = new ArrayList<>();
    for (NetworkInterface device : NetworkInterface.networkInterfaces().toList()) {
      for (InterfaceAddress entry :
          device.isUp() ? device.getInterfaceAddresses() : List.<InterfaceAddress>of()) {
        if (!(entry.getAddress() instanceof Inet6Address
            && entry.getAddress().isLinkLocalAddress())) {
          all.add(
              new Own(
                  device.getName(),
                  InetAddress.getByAddress(entry.getAddress().getAddress()),
                  entry.getNetworkPrefixLength()));
        }
      }
    }
    all.sort(Comparator.comparing(own -> own.address instanceof Inet6Address));
    return all;
  }

  /** What the settings leave of a host's addresses, the preferred first. */
  static List<InetAddress> toListenOn(List<Own> host, Settings settings, boolean loopbackByDefault)
      throws IOException {
    InterfaceList include = InterfaceList.parse(settings.text(Setting.TCP_INCLUDE));
    InterfaceList exclude = InterfaceList.parse(settings.text(Setting.TCP_EXCLUDE));
    List<InetAddress> chosen =
        host.stream()
            .filter(
                own ->
                    include.size() > 0
                        ? include.indexOf(own.name, own.address) >= 0
                        : !loopbackByDefault || own.address.isLoopbackAddress())
            .filter(own -> exclude.indexOf(own.name, own.address) < 0)
            .sorted(Comparator.comparingInt(own -> include.indexOf(own.name, own.address)))
            .map(Own::address)
            .distinct()
            .limit(TcpAddress.MOST_PLACES)
            .toList();
    if (chosen.isEmpty()) {
      throw new IOException(
          "no interface is left to listen on, with %s '%s' and %s '%s'%s; this host has %s"
              .formatted(
                  Setting.TCP_INCLUDE.flag(),
                  settings.text(Setting.TCP_INCLUDE),
                  Setting.TCP_EXCLUDE.flag(),
                  settings.text(Setting.TCP_EXCLUDE),
                  loopbackByDefault && include.size() == 0
                      ? " in a job that keeps to loopback"
                      : "",
                  host));
    }
    return chosen;
  }

  /**
   * A peer that has an address which this host lacks is on another host, so the addresses that the
   * two share, those of loopback or of a container bridge, are left out. Neighbours come first.
   */
  static List<InetSocketAddress> toTry(List<InetSocketAddress> places, List<Own> host) {
    List<InetSocketAddress> foreign =
        places.stream()
            .filter(place -> !place.getAddress().isLoopbackAddress())
            .filter(place -> host.stream().noneMatch(own -> own.address.equals(place.getAddress())))
            .sorted(Comparator.comparing(place -> !isNeighbour(place.getAddress(), host)))
            .toList();
    return foreign.isEmpty()
        ? places.stream()
            .sorted(Comparator.comparing(place -> !place.getAddress().isLoopbackAddress()))
            .toList()
        : foreign;
  }

  private static boolean isNeighbour(InetAddress address, List<Own> host) {
    return host.stream()
        .anyMatch(own -> InterfaceList.sharePrefix(own.address, address, own.prefixBits));
  }
}
