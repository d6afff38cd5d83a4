package dev.weft.fabric.transport.shm;

import dev.weft.fabric.linux.Libc;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.BulkLane;
import dev.weft.fabric.transport.BulkLane.Transfer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The bulk lane between processes: {@code process_vm_readv} and {@code process_vm_writev}. */
final class SingleCopy {
  private static final int EPERM = 1;
  private static final int ENOSYS = 38;

  private final Libc libc;
  private final Crossing crossing;
  private final Consumer<String> notes;
  private final boolean enabled;

  // The transfers that wait their turn, and in step with them, the lane of each.
  private final ArrayDeque<Transfer> transfers = new ArrayDeque<>();
  private final ArrayDeque<Lane> lanes = new ArrayDeque<>();
  private long copiedOfFirst;
  private boolean noted;

  SingleCopy(Libc libc, boolean enabled, Consumer<String> notes) {
    this.libc = libc;
    this.crossing = new Crossing(libc);
    this.enabled = enabled;
    this.notes = notes;
  }

  /** The lane to a peer, if the kernel lets this process read that one. */
  @Nullable BulkLane probe(ShmLink link) {
    if (!enabled) {
      return null;
    }
    ShmAddress peer = link.address;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment word = arena.allocate(ValueLayout.JAVA_LONG);
      long copied =
          libc.copyAcross(
              peer.pid(), /* write= */ false, word.address(), peer.base() + InboxLayout.NONCE, 8);
      if ((copied == -EPERM || copied == -ENOSYS) && !noted) {
        noted = true;
        notes.accept(
            "large messages take two copies, because process_vm_readv is refused here ("
                + libc.describe((int) -copied)
                + "); in a container, add the capability SYS_PTRACE");
      }
      boolean works = copied == 8 && word.get(ValueLayout.JAVA_LONG, 0) == peer.nonce();
      return works ? new Lane(link) : null;
    }
  }

  boolean hasWork() {
    return !transfers.isEmpty();
  }

  /** Copies one slice of the oldest transfer. */
  void advance() {
    Transfer transfer = transfers.getFirst();
    long offset = transfer.from() + copiedOfFirst;
    ShmLink link = lanes.getFirst().link;
    long copied =
        link.isOpen()
            ? crossing.copy(
                link.address.pid(),
                transfer.isWrite(),
                transfer.local(),
                transfer.remoteKey(),
                offset,
                transfer.to())
            : -1;
    if (copied > 0 && offset + copied < transfer.to()) {
      copiedOfFirst += copied;
      return;
    }
    copiedOfFirst = 0;
    lanes.removeFirst();
    // A peer whose close ran out of time has handed its buffers back to their owners.
    transfers.removeFirst().finished(copied > 0 && link.isOpen());
  }

  /** A key is an address, since nothing has to be registered. */
  private final class Lane implements BulkLane {
    private final ShmLink link;

    Lane(ShmLink link) {
      this.link = link;
    }

    @Override
    public long expose(Span memory) {
      return memory.address();
    }

    @Override
    public void start(Transfer transfer) {
      transfers.addLast(transfer);
      lanes.addLast(this);
    }
  }
}
