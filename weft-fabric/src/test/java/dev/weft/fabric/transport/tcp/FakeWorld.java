package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.transport.Recorder;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Connections in memory, and a clock, which move only when a test lets them. */
final class FakeWorld {
  long nanos;

  /** The sockets whose actions may run. A listener goes by the client that waits at it. */
  Predicate<End> allowed = _ -> true;

  /** How many more actions may run. */
  long turns = Long.MAX_VALUE;

  final List<End> ends = new ArrayList<>();

  private final Map<InetSocketAddress, Door> doors = new HashMap<>();

  Platform platform() {
    return (Platform)
        Proxy.newProxyInstance(
            Platform.class.getClassLoader(),
            new Class<?>[] {Platform.class},
            (_, method, _) -> {
              assertThat(method.getName()).isEqualTo("nanoTime");
              return nanos;
            });
  }

  Recorder transport(long id) throws IOException {
    return Mode.bare(id, new Host(id), platform());
  }

  /** One end of a connection. */
  static final class End implements Network.Socket {
    final long dialer;
    End other = this;
    boolean closed;
    int mostBytes = Integer.MAX_VALUE;

    private final ArrayDeque<Byte> input = new ArrayDeque<>();
    private long owner;
    private Runnable action;
    private boolean wantsRoom;
    private boolean ended;

    End(long dialer) {
      this.dialer = dialer;
      owner = dialer;
    }

    void say(byte[] bytes) {
      for (byte each : bytes) {
        other.input.addLast(each);
      }
    }

    /** Takes all that has arrived. */
    byte[] hear() {
      byte[] bytes = new byte[input.size()];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = input.removeFirst();
      }
      return bytes;
    }

    private boolean isReady() {
      return !closed && action != null && (wantsRoom || other.ended || !input.isEmpty());
    }

    @Override
    public void watch(Runnable onReady, boolean room) {
      action = onReady;
      wantsRoom = room;
    }

    @Override
    public boolean isConnected() {
      return true;
    }

    @Override
    public int read(Bytes into, int most) {
      assertThat(closed).as("closed").isFalse();
      assertThat(Math.min(most, into.room())).as("room to read into").isPositive();
      int count = Math.min(Math.min(most, into.room()), Math.min(mostBytes, input.size()));
      for (int i = 0; i < count; i++) {
        into.buffer.put(into.end++, input.removeFirst());
      }
      return count == 0 && other.ended ? -1 : count;
    }

    @Override
    public void write(Bytes from) {
      assertThat(ended).as("shut down").isFalse();
      while (from.length() > 0) {
        other.input.addLast(from.buffer.get(from.start++));
      }
    }

    @Override
    public void shutDownOutput() {
      ended = true;
    }

    @Override
    public InetSocketAddress remote() {
      return Mode.ANY_PORT;
    }

    @Override
    public void close() {
      closed = ended = true;
    }
  }

  /** An address at which somebody listens. */
  final class Door implements Network.Acceptor {
    private final long owner;
    private final InetSocketAddress address =
        new InetSocketAddress(Mode.LOOPBACK, doors.size() + 1);
    private final ArrayDeque<End> waiting = new ArrayDeque<>();
    private Runnable action;

    Door(long owner) {
      this.owner = owner;
    }

    @Override
    public InetSocketAddress address() {
      return address;
    }

    @Override
    public void watch(Runnable onReady) {
      action = onReady;
    }

    @Override
    public End accept() {
      return waiting.pollFirst();
    }

    @Override
    public void close() {
      action = null;
      waiting.forEach(End::close);
    }
  }

  Door listen(long owner) {
    Door door = new Door(owner);
    doors.put(door.address, door);
    return door;
  }

  End connect(long dialer, InetSocketAddress address) {
    End near = new End(dialer);
    End far = new End(dialer);
    near.other = far;
    far.other = near;
    far.owner = doors.get(address).owner;
    doors.get(address).waiting.addLast(far);
    ends.addAll(List.of(near, far));
    return near;
  }

  private final class Host implements Network {
    private final long id;

    Host(long id) {
      this.id = id;
    }

    @Override
    public Acceptor listen(InetSocketAddress address) {
      return FakeWorld.this.listen(id);
    }

    @Override
    public Socket connect(InetSocketAddress address) {
      return FakeWorld.this.connect(id, address);
    }

    @Override
    public int dispatch() {
      for (Door door : doors.values()) {
        if (door.owner == id
            && door.action != null
            && !door.waiting.isEmpty()
            && mayRun(door.waiting.getFirst())) {
          door.action.run();
          return 1;
        }
      }
      int ran = 0;
      for (End end : List.copyOf(ends)) {
        if (end.owner == id && end.isReady() && mayRun(end)) {
          end.action.run();
          ran++;
        }
      }
      return ran;
    }

    private boolean mayRun(End end) {
      return allowed.test(end) && turns > 0 && turns-- > 0;
    }

    @Override
    public void close() {}
  }
}
