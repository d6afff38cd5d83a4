package dev.weft.fabric.engine;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.provider.Nic;
import dev.weft.fabric.provider.Registration;
import dev.weft.fabric.provider.Work;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A network library in Java that does all that one may: it is often busy, and finishes work in any
 * order. As in a provider over sockets, a transfer goes on only while its target polls.
 */
final class FakeFabric {
  /** Every transfer is several slices. */
  private static final int MAX_TRANSFER_BYTES = 100_000;

  final AtomicInteger reads = new AtomicInteger();
  final AtomicInteger writes = new AtomicInteger();
  final AtomicInteger disconnects = new AtomicInteger();

  /** Work is taken, and never heard of again. */
  volatile boolean isCut;

  /** Transfers wait, while messages go on. */
  volatile boolean holdsTransfers;

  volatile boolean failsTransfers;
  volatile boolean refusesRegistration;
  volatile boolean isOnSockets;

  /** Transfers move their data, but are not reported. */
  volatile boolean holdsReports;

  private final List<Card> cards = new ArrayList<>();
  private final Map<Long, Pinned> pinned = new HashMap<>();
  private final Random random = new Random(1);
  private long lastKey;

  synchronized Nic open(String protocol) {
    cards.add(new Card(cards.size(), protocol));
    return cards.getLast();
  }

  /** The registrations that are open, but for the transport's own slots. */
  synchronized long pinnedOfTheApplication() {
    return pinned.values().stream()
        .filter(it -> it.use != Registration.Use.SINK || it.length != 1 << 20)
        .count();
  }

  synchronized int pinned() {
    return pinned.size();
  }

  /** What a stranger can do who has found an endpoint's address. */
  synchronized void inject(int card, byte[] message) {
    cards.get(card).inbox.add(message);
  }

  /** The last message that a card has received. */
  synchronized byte[] lastAt(int card) {
    return cards.get(card).last.clone();
  }

  private final class Pinned implements Registration {
    final long key = ++lastKey;
    final long address;
    final long length;
    final Use use;

    Pinned(long address, long length, Use use) {
      this.address = address;
      this.length = length;
      this.use = use;
    }

    @Override
    public long handle() {
      return key;
    }

    @Override
    public byte[] key() {
      return ByteBuffer.allocate(100).putLong(key).array();
    }

    @Override
    public void close() {
      synchronized (FakeFabric.this) {
        assertThat(pinned.remove(key)).as("closed once").isNotNull();
      }
    }
  }

  private final class Card implements Nic {
    final int number;
    final String protocol;
    final List<byte[]> inbox = new ArrayList<>();
    final List<Work> rooms = new ArrayList<>();
    final List<Runnable> asTarget = new ArrayList<>();
    final List<Runnable> reports = new ArrayList<>();
    final List<Runnable> held = new ArrayList<>();
    byte[] last = new byte[0];
    boolean isStopped;

    Card(int number, String protocol) {
      this.number = number;
      this.protocol = protocol;
    }

    @Override
    public String name() {
      return "fake";
    }

    @Override
    public String protocol() {
      return protocol;
    }

    @Override
    public String describe() {
      return protocol;
    }

    /** Longer than a frame of the smallest lifeline. */
    @Override
    public byte[] address() {
      return ByteBuffer.allocate(3000).putInt(2996, number).array();
    }

    @Override
    public long connect(byte[] address) {
      return ByteBuffer.wrap(address).getInt(2996);
    }

    @Override
    public void disconnect(long route) {
      disconnects.incrementAndGet();
    }

    @Override
    public Registration register(long address, long length, Registration.Use use)
        throws IOException {
      synchronized (FakeFabric.this) {
        if (refusesRegistration) {
          throw new IOException("no more memory may be locked");
        }
        Pinned memory = new Pinned(address, length, use);
        pinned.put(memory.key, memory);
        return memory;
      }
    }

    private boolean start(Work work, Runnable action) {
      synchronized (FakeFabric.this) {
        assertThat(isStopped).as("stopped").isFalse();
        Pinned memory = pinned.get(work.handle());
        assertThat(work.address())
            .isBetween(memory.address, memory.address + memory.length - work.length());
        boolean isTaken = random.nextInt(8) > 0;
        if (isTaken) {
          action.run();
        }
        return isTaken;
      }
    }

    @Override
    public boolean receive(Work room) {
      return start(room, () -> rooms.add(room));
    }

    @Override
    public boolean send(long route, Work message) {
      return start(
          message,
          () -> {
            if (!isCut) {
              cards
                  .get((int) route)
                  .inbox
                  .add(
                      ALL.asSlice(message.address(), message.length())
                          .toArray(ValueLayout.JAVA_BYTE));
              reports.add(() -> message.onDone(0));
            }
          });
    }

    @Override
    public boolean read(long route, Work room, byte[] key, long offset) {
      return start(
          room,
          () ->
              cards
                  .get((int) route)
                  .asTarget
                  .add(() -> move(room, key, offset, Registration.Use.PEER_READS)));
    }

    @Override
    public boolean write(long route, Work data, byte[] key, long offset) {
      return start(
          data,
          () ->
              cards
                  .get((int) route)
                  .asTarget
                  .add(() -> move(data, key, offset, Registration.Use.PEER_WRITES)));
    }

    private void move(Work work, byte[] key, long offset, Registration.Use use) {
      Pinned remote = pinned.get(ByteBuffer.wrap(key).getLong());
      if (isStopped || !pinned.containsKey(work.handle())) {
        return;
      }
      if (failsTransfers
          || remote == null
          || remote.use != use
          || offset + work.length() > remote.length) {
        reports.add(() -> work.onFailure("access denied"));
        return;
      }
      boolean isRead = use == Registration.Use.PEER_READS;
      MemorySegment.copy(
          ALL,
          isRead ? remote.address + offset : work.address(),
          ALL,
          isRead ? work.address() : remote.address + offset,
          work.length());
      (isRead ? reads : writes).incrementAndGet();
      (holdsReports ? held : reports).add(() -> work.onDone(0));
    }

    @Override
    public boolean isRdma() {
      return !isOnSockets;
    }

    @Override
    public long maxTransferBytes() {
      return MAX_TRANSFER_BYTES;
    }

    @Override
    public int poll() {
      synchronized (FakeFabric.this) {
        assertThat(isStopped).as("stopped").isFalse();
        if (!reports.isEmpty()) {
          takeAny(reports).run();
        } else if (!held.isEmpty() && !holdsReports) {
          takeAny(held).run();
        } else if (!inbox.isEmpty() && !rooms.isEmpty()) {
          last = takeAny(inbox);
          Work room = takeAny(rooms);
          ALL.asSlice(room.address(), room.length()).copyFrom(MemorySegment.ofArray(last));
          room.onDone(last.length);
        } else if (!asTarget.isEmpty() && !isCut && !holdsTransfers) {
          takeAny(asTarget).run();
        } else {
          return 0;
        }
        return 1;
      }
    }

    private <T> T takeAny(List<T> list) {
      return list.remove(random.nextInt(list.size()));
    }

    @Override
    public int descriptor() {
      return NO_DESCRIPTOR;
    }

    @Override
    public boolean arm() {
      throw new AssertionError("it has no descriptor");
    }

    @Override
    public void stop() {
      synchronized (FakeFabric.this) {
        isStopped = true;
      }
    }

    @Override
    public void close() {}
  }
}
