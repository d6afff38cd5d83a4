package dev.weft.fabric.transport.shm;

import dev.weft.fabric.linux.Libc;
import dev.weft.fabric.memory.Span;
import java.nio.ByteBuffer;

/**
 * Copies between local memory and another process's.
 *
 * <p>The kernel copies with {@code rep movsb}, which on AMD's processors takes five times as long
 * when the target lies 1 to 31 bytes further into its page than the source. That is just where
 * {@code malloc} puts the second of two buffers of whole pages. Such bytes make a detour through a
 * buffer that lies elsewhere in its page.
 */
final class Crossing {
  private static final long FAILED = -1;

  /** The most that one call copies, since the engine's lock is held meanwhile. */
  private static final int SLICE_BYTES = 4 << 20;

  /** Small enough to stay in the second-level cache. */
  private static final int DETOUR_BYTES = 128 << 10;

  private static final int PAGE_BYTES = 4096;
  private static final int LEAST_FAST_LEAD = 32;

  private final Libc libc;

  /** Taken at once, since later the program may have used up the JVM's direct memory. */
  private final Span detour = Span.of(ByteBuffer.allocateDirect(DETOUR_BYTES + PAGE_BYTES));

  Crossing(Libc libc) {
    this.libc = libc;
  }

  /**
   * Copies the start of a range, which is the same in the local span and from the remote address.
   * Returns how many bytes that was, which is not positive if it failed.
   */
  long copy(long pid, boolean write, Span local, long remote, long from, long to) {
    long address = local.address();
    if (address == 0) {
      return FAILED;
    }
    int lead = (int) (write ? remote - address : address - remote) & (PAGE_BYTES - 1);
    if (lead == 0 || lead >= LEAST_FAST_LEAD) {
      long bytes = Math.min(SLICE_BYTES, to - from);
      return libc.copyAcross(pid, write, address + from, remote + from, bytes);
    }
    try {
      long bytes = Math.min(DETOUR_BYTES, to - from);
      return copyByDetour(pid, write, local, from, remote + from, bytes);
    } catch (IllegalStateException arenaClosed) {
      return FAILED;
    }
  }

  private long copyByDetour(
      long pid, boolean write, Span local, long from, long remote, long bytes) {
    long at = (remote + PAGE_BYTES / 2 - detour.address()) & (PAGE_BYTES - 1);
    if (write) {
      local.copyTo(from, detour, at, bytes);
    }
    long copied = libc.copyAcross(pid, write, detour.address() + at, remote, bytes);
    if (!write && copied > 0) {
      detour.copyTo(at, local, from, copied);
    }
    return copied;
  }
}
