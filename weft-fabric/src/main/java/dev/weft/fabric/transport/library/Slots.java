package dev.weft.fabric.transport.library;

import dev.weft.fabric.linux.Libc;
import dev.weft.fabric.provider.Nic;
import dev.weft.fabric.provider.Registration;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The slots of one endpoint: a fixed number that receive from all peers, and as many for sending as
 * the links' windows come to need.
 */
final class Slots {
  private static final int SLOTS_A_SLAB = 64;
  private static final long SLAB_BYTES = (long) SLOTS_A_SLAB * Slot.BYTES;

  private final Libc libc = new Libc();
  private final Registry registry;
  private final Nic nic;
  private final List<Long> slabs = new ArrayList<>();
  private final ArrayDeque<Slot> free = new ArrayDeque<>();
  private final ArrayDeque<Slot> unposted = new ArrayDeque<>();
  private final ArrayDeque<Slot> arrivals = new ArrayDeque<>();

  Slots(Nic nic, Registry registry) {
    this.nic = nic;
    this.registry = registry;
  }

  void open() throws IOException {
    addSlab(unposted);
    addSlab(free);
    post();
  }

  private void addSlab(ArrayDeque<Slot> to) throws IOException {
    long slab = libc.mapPrivate(SLAB_BYTES);
    long handle;
    try {
      handle = registry.add(slab, SLAB_BYTES, Registration.Use.SINK).handle();
    } catch (IOException failure) {
      libc.unmap(slab, SLAB_BYTES);
      throw failure;
    }
    slabs.add(slab);
    for (long at = 0; at < SLAB_BYTES; at += Slot.BYTES) {
      to.addLast(new Slot(this, slab + at, handle));
    }
  }

  /** A slot for sending, or null if one has to come back first. */
  @Nullable Slot take() {
    if (free.isEmpty()) {
      try {
        addSlab(free);
      } catch (IOException noMoreMemory) {
        return null;
      }
    }
    return free.removeLast();
  }

  void giveBack(Slot slot) {
    free.addLast(slot);
  }

  void onArrival(Slot slot) {
    arrivals.addLast(slot);
  }

  boolean hasArrivals() {
    return !arrivals.isEmpty();
  }

  @Nullable Slot takeArrival() {
    return arrivals.pollFirst();
  }

  /**
   * Takes back an arrival. It is posted at the next poll, so that its receiver does not wait for
   * that.
   */
  void recycle(Slot slot) {
    slot.empty();
    unposted.addLast(slot);
  }

  void post() {
    while (!unposted.isEmpty() && nic.receive(unposted.getFirst())) {
      unposted.removeFirst();
    }
  }

  boolean hasUnposted() {
    return !unposted.isEmpty();
  }

  /** The library has let go of them. */
  void close() {
    slabs.forEach(slab -> libc.unmap(slab, SLAB_BYTES));
  }
}
