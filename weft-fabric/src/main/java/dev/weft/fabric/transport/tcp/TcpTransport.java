package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.platform.Sleeper;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.PeerId;
import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.TransportListener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** TCP: one connection for each pair of endpoints, made on first use by whichever needs it. */
public final class TcpTransport implements Transport {
  /** With no connection, only a new client is worth a system call, and that is rare. */
  private static final int IDLE_POLLS_A_LOOK = 65_536;

  private static final int BUSY_POLLS_A_LOOK = 64;

  private final Network network;
  private final TcpLinks links;
  private final Switchboard board;
  private final TcpAddress address;
  private int pollsUntilLook;
  private boolean inUse;

  /**
   * Starts to listen.
   *
   * @param secret what a client must prove, of 1 to 255 bytes
   * @param oneHost whether this is a rank of a job on one host, which keeps to loopback unless the
   *     settings name interfaces
   * @param nativeCalls whether to go through the C library, and not NIO
   */
  public static TcpTransport open(
      long self,
      byte[] secret,
      boolean oneHost,
      boolean nativeCalls,
      Settings settings,
      Platform platform)
      throws IOException {
    boolean picks =
        !(settings.text(Setting.TCP_INCLUDE) + settings.text(Setting.TCP_EXCLUDE)).isEmpty();
    List<InetAddress> hosts =
        oneHost && !picks
            ? List.of(InetAddress.getLoopbackAddress())
            : Interfaces.toListenOn(Interfaces.ofThisHost(), settings, oneHost);
    int sendBufferBytes = (int) Math.max(0, settings.number(Setting.TCP_BUFFER));
    HostTimeout timeout = HostTimeout.of(settings);
    Network network =
        nativeCalls
            ? new LinuxNetwork(sendBufferBytes, timeout)
            : new NioNetwork(sendBufferBytes, timeout, platform);
    TcpTransport transport = new TcpTransport(self, secret, hosts, network, settings, platform);
    transport.board.timesHello = !oneHost;
    return transport;
  }

  TcpTransport(
      long self,
      byte[] secret,
      List<InetAddress> hosts,
      Network network,
      Settings settings,
      Platform platform)
      throws IOException {
    this.network = network;
    long sendBufferBytes = settings.number(Setting.TCP_BUFFER);
    links =
        new TcpLinks(
            (int)
                Math.min(
                    Wire.MAX_PAYLOAD_BYTES, sendBufferBytes < 0 ? Long.MAX_VALUE : sendBufferBytes),
            HostTimeout.of(settings));
    board =
        new Switchboard(
            self, network, links, platform, settings.number(Setting.CONNECT_MILLIS) * 1_000_000);
    List<InetSocketAddress> places = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (InetAddress host : hosts) {
      try {
        places.add(
            new Port(board, new InetSocketAddress(host, 0), secret, /* keepsArrivals= */ false)
                .address());
      } catch (IOException failure) {
        problems.add(TcpAddress.host(host) + " (" + failure.getMessage() + ")");
      }
    }
    if (places.isEmpty()) {
      network.close();
      throw new IOException("cannot listen on " + String.join(", ", problems));
    }
    address = new TcpAddress(secret, places);
  }

  @Override
  public String name() {
    return "tcp";
  }

  @Override
  public byte[] address() {
    return address.encode();
  }

  /** Where peers that have the address connect. */
  public List<InetSocketAddress> places() {
    return address.places();
  }

  @Override
  public Link connect(long peer, byte[] encoded) throws IOException {
    if (links.isLost(peer)) {
      throw new IOException(Dial.LOST_BEFORE);
    }
    TcpAddress other = TcpAddress.decode(encoded);
    if (!links.isOpen(peer)) {
      boolean local =
          other.places().stream().allMatch(place -> place.getAddress().isLoopbackAddress());
      start(
          new Dial(
              board,
              peer,
              Interfaces.toTry(other.places(), local ? List.of() : Interfaces.ofThisHost()),
              other.secret()));
    }
    TcpLink link = links.to(peer);
    link.known = true;
    return link;
  }

  /** Listens at one more address, for clients that know nothing else of this endpoint. */
  public Port listen(InetSocketAddress place, byte[] secret) throws IOException {
    return new Port(board, place, secret, /* keepsArrivals= */ true);
  }

  /** Starts to connect to whichever endpoint listens at an address. */
  public Dial dial(InetSocketAddress place, byte[] secret) {
    return start(new Dial(board, PeerId.ANY, List.of(place), secret));
  }

  private Dial start(Dial dial) {
    dial.start();
    attend();
    return dial;
  }

  @Override
  public int poll(TransportListener listener) {
    if (--pollsUntilLook > 0 && !inUse) {
      return 0;
    }
    int work = 0;
    if (pollsUntilLook <= 0 || (!links.hasWork() && (board.isBusy() || !links.queueTheOnly()))) {
      work += network.dispatch();
      work += board.runTimers() ? 1 : 0;
      inUse = links.openCount() > 0 || links.hasWork() || board.isBusy();
      pollsUntilLook = inUse ? BUSY_POLLS_A_LOOK : IDLE_POLLS_A_LOOK;
    }
    return links.serve(listener) ? work + 1 : work;
  }

  @Override
  public void attend() {
    pollsUntilLook = 0;
  }

  @Override
  public boolean seemsReady() {
    return false;
  }

  @Override
  public boolean isBlind() {
    return inUse;
  }

  @Override
  public int descriptor() {
    return network.descriptor();
  }

  @Override
  public @Nullable Sleeper sleeper() {
    return network.sleeper();
  }

  @Override
  public long arm() {
    network.setArmed(true);
    return links.hasWork() ? 0 : board.arm();
  }

  @Override
  public void disarm() {
    network.setArmed(false);
    board.disarm();
    attend();
  }

  @Override
  public void seal() {
    List.copyOf(board.ports).forEach(Port::close);
    List.copyOf(board.dials).stream()
        .filter(dial -> dial.wanted == PeerId.ANY)
        .forEach(Dial::cancel);
  }

  @Override
  public boolean isDrained() {
    return board.dials.isEmpty() && !links.hasNotices();
  }

  @Override
  public void finish() {
    links.finish();
  }

  @Override
  public boolean isFinished() {
    return links.openCount() == 0;
  }

  @Override
  public void close() {
    seal();
    List.copyOf(board.dials).forEach(Dial::end);
    links.close();
    network.close();
  }
}
