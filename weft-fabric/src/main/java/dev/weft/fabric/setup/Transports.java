package dev.weft.fabric.setup;

import dev.weft.fabric.linux.Host;
import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.self.SelfTransport;
import dev.weft.fabric.transport.shm.ShmTransport;
import dev.weft.fabric.transport.tcp.TcpTransport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The transports of one endpoint.
 *
 * @param all in order of preference
 * @param tcp the one among them that can listen and dial, if there is one
 */
public record Transports(List<Transport> all, @Nullable TcpTransport tcp) {
  /**
   * Who an endpoint is.
   *
   * @param secret what a peer must prove before its first frame over a network
   * @param jobSize how many endpoints were started together with it
   * @param ancestorPid a process from which they all descend, or 0
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Owner(long id, byte[] secret, int jobSize, long ancestorPid, Role role) {}

  /** What an endpoint is a part of, which decides where it listens. */
  public enum Role {
    /** It belongs to no job, and may meet anybody. */
    ON_ITS_OWN,
    /** It keeps to loopback, unless the settings name an interface. */
    RANK_ON_ONE_HOST,
    RANK_AMONG_HOSTS
  }

  /** For a rank that can never meet another, and so needs nothing of the machine. */
  public static Transports alone(long id) {
    return new Transports(List.of(new SelfTransport(id)), null);
  }

  /** For an endpoint of a simulated process. */
  public static Transports simulated(long id, Simulation simulation) {
    return new Transports(List.of(new SelfTransport(id), simulation.plugIn(id)), null);
  }

  /**
   * Opens shared memory and a network, or the one that was asked for. A job that spans hosts has
   * shared memory beside a network library too.
   *
   * @param notes takes remarks for the user
   */
  public static Transports open(
      Owner owner, Settings settings, Platform platform, Consumer<String> notes)
      throws IOException {
    String noNativeCalls = whyNoNativeCalls(settings, owner.role != Role.ON_ITS_OWN);
    if (noNativeCalls != null && settings.is(Setting.NATIVE, "on")) {
      throw new IOException(noNativeCalls);
    }
    boolean oneHost = owner.role == Role.RANK_ON_ONE_HOST;
    List<Transport> all = new ArrayList<>();
    String chosen = settings.text(Setting.TRANSPORT).toLowerCase(Locale.ROOT);
    boolean isLibrary = !chosen.equals("auto") && !chosen.equals("shm") && !chosen.equals("tcp");
    if (isLibrary && noNativeCalls != null) {
      throw new IOException(
          "the transport " + chosen + " needs native calls, but " + noNativeCalls);
    }
    if (isLibrary ? owner.role == Role.RANK_AMONG_HOSTS : !chosen.equals("tcp")) {
      try {
        if (noNativeCalls != null) {
          throw new IOException(noNativeCalls);
        }
        all.add(new ShmTransport(owner.id, owner.jobSize, owner.ancestorPid, settings, notes));
      } catch (IOException failure) {
        if (settings.is(Setting.TRANSPORT, "shm")) {
          throw new IOException(
              "there is no shared memory, because " + failure.getMessage(), failure);
        }
        if (!settings.is(Setting.NATIVE, "off") && Host.isSupported()) {
          notes.accept(
              "messages on this host take TCP, which is slower than shared memory, because "
                  + failure.getMessage());
        }
      }
    }
    boolean hasShm = !all.isEmpty();
    all.add(new SelfTransport(owner.id));
    TcpTransport tcp = null;
    try {
      if (!settings.is(Setting.TRANSPORT, "shm")) {
        tcp =
            TcpTransport.open(
                owner.id, owner.secret, oneHost, noNativeCalls == null, settings, platform);
        all.add(tcp);
      }
    } catch (IOException failure) {
      // A sandbox may have no network at all, which ranks that share memory can do without.
      if (!hasShm || !oneHost || !settings.text(Setting.TCP_INCLUDE).isEmpty()) {
        all.forEach(Transport::close);
        throw failure;
      }
    }
    if (tcp != null
        && (isLibrary
            || (chosen.equals("auto") && noNativeCalls == null && !oneHost && !isLoopback(tcp)))) {
      try {
        Libraries libraries = new Libraries(owner, tcp, settings, platform, notes);
        all.set(all.size() - 1, isLibrary ? libraries.named(chosen) : fastest(libraries));
      } catch (IOException failure) {
        all.forEach(Transport::close);
        throw failure;
      }
    }
    return new Transports(List.copyOf(all), tcp);
  }

  /** An RDMA network if there is one, else TCP. */
  private static Transport fastest(Libraries libraries) {
    List<String> ports = Libraries.ports();
    try {
      return ports.isEmpty() ? libraries.lifelines() : libraries.forRdma(ports);
    } catch (IOException failure) {
      libraries.notes().accept("messages between hosts take TCP, because " + failure.getMessage());
      return libraries.lifelines();
    }
  }

  private static boolean isLoopback(TcpTransport tcp) {
    for (InetSocketAddress place : tcp.places()) {
      if (!place.getAddress().isLoopbackAddress()) {
        return false;
      }
    }
    return true;
  }

  /** What to add to a rank's settings so that an endpoint on its own listens no more widely. */
  public Map<String, String> settingsOfAnother() {
    if (tcp == null) {
      return Map.of(Setting.TRANSPORT.key(), "shm");
    }
    Map<String, String> settings = new HashMap<>();
    if (isLoopback(tcp)) {
      settings.put(
          Setting.TCP_INCLUDE.key(), tcp.places().getFirst().getAddress().getHostAddress());
    }
    if (!all.contains(tcp)) {
      // It carries a few words, which are not worth a second endpoint of the library.
      settings.put(Setting.TRANSPORT.key(), "tcp");
    }
    return settings;
  }

  /** A rank goes ahead without native access, and lets the JVM warn: speed is what it is for. */
  private static @Nullable String whyNoNativeCalls(Settings settings, boolean launched) {
    if (settings.is(Setting.NATIVE, "off")) {
      return Setting.NATIVE.flag() + " is off";
    }
    if (!Host.isSupported()) {
      return Host.whyNot();
    }
    boolean allowed =
        (launched || settings.is(Setting.NATIVE, "on"))
            ? Host.askForNativeAccess()
            : Host.hasNativeAccess();
    return allowed ? null : "the JVM has no " + Host.nativeAccessFlag();
  }
}
