package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.library.LibraryTransport;
import dev.weft.fabric.transport.self.SelfTransport;
import dev.weft.fabric.transport.shm.ShmTransport;
import dev.weft.fabric.transport.tcp.TcpTransport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;

/** Engines in this JVM, joined by real transports. A member's index is its peer id. */
final class Cluster implements AutoCloseable, Surroundings {
  private final Map<Long, byte[]> addresses = new ConcurrentHashMap<>();
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();
  private final List<Member> members = new ArrayList<>();
  private final int size;
  private final Settings settings;

  Cluster(int size, Tuning tuning) throws IOException {
    this(
        size,
        tuning.settings(),
        tuning == Tuning.LIBRARY ? over(new FakeFabric(), tuning.settings()) : (_, real) -> real);
  }

  /** Makes a member's transport from a plain one. */
  interface Layer {
    Transport over(int id, Transport real) throws IOException;
  }

  private static Layer over(FakeFabric fabric, Settings settings) {
    return (id, real) ->
        new LibraryTransport(
            id,
            real,
            fabric.open("fake"),
            /* isRequired= */ true,
            settings,
            Platform.system(),
            _ -> {});
  }

  Cluster(int size, Settings settings, UnaryOperator<Transport> wrapper) throws IOException {
    this(size, settings, (_, real) -> wrapper.apply(real));
  }

  Cluster(int size, Settings settings, Layer layer) throws IOException {
    this.size = size;
    this.settings = settings;
    for (int id = 0; id < size; id++) {
      List<Transport> transports = List.of(new SelfTransport(id), layer.over(id, open(id)));
      Engine engine =
          new Engine(id, transports, settings, /* crowded= */ size > 2, Platform.system(), this);
      addresses.put((long) id, engine.address());
      members.add(new Member(engine));
    }
  }

  Member member(int id) {
    return members.get(id);
  }

  /** A transport with no engine, under the id after the last member's. The caller closes it. */
  Transport openBareTransport() throws IOException {
    Transport bare = open(size);
    addresses.put((long) size, new AddressCard(0, Map.of(bare.name(), bare.address())).encode());
    return bare;
  }

  private Transport open(int id) throws IOException {
    boolean nativeCalls = !settings.is(Setting.NATIVE, "off");
    return nativeCalls && !settings.is(Setting.TRANSPORT, "tcp")
        ? new ShmTransport(id, size + 1, 0, settings, _ -> {})
        : TcpTransport.open(
            id, new byte[] {7}, /* oneHost= */ true, nativeCalls, settings, Platform.system());
  }

  /** Waits for a fault. Those that no test takes fail {@link #close}. */
  String takeFault() {
    Threads.until("a fault is reported", () -> !faults.isEmpty());
    return faults.remove();
  }

  @Override
  public byte[] addressOf(long peer) throws IOException {
    byte[] address = addresses.get(peer);
    if (address == null) {
      throw new IOException("it has no address");
    }
    return address;
  }

  @Override
  public void onFault(long peer, String what) {
    faults.add(peer + " " + what);
  }

  @Override
  public void close() {
    for (Member member : members) {
      Threads.join(Threads.PLATFORM.start(member.engine()::close));
    }
    assertThat(faults).isEmpty();
  }
}
