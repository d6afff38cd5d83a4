package dev.weft.fabric.transport.shm;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.weft.fabric.linux.Libc;
import java.io.IOException;
import java.nio.file.NoSuchFileException;

/**
 * A peer's inbox, mapped into this process, and the writing end of its doorbell. Only the owner
 * holds the reading end, so the kernel reports an error on this one when the owner closes or dies.
 */
record PeerInbox(Libc libc, ShmAddress address, long base, int doorbell) implements Runnable {
  /**
   * Opens both.
   *
   * @throws NoSuchFileException if the owner has closed or died
   */
  static PeerInbox open(Libc libc, ShmAddress address) throws IOException {
    // The owner closes its inbox first, so finding the inbox second vouches for the doorbell too.
    int doorbell = libc.reopen(address.pid(), address.doorbell(), /* readable= */ false);
    try {
      return new PeerInbox(libc, address, map(libc, address), doorbell);
    } catch (IOException failure) {
      libc.close(doorbell);
      throw failure;
    }
  }

  private static long map(Libc libc, ShmAddress address) throws IOException {
    int memory = libc.reopen(address.pid(), address.memory(), /* readable= */ true);
    try {
      // The descriptor may have been closed and its number used again. Touching a mapping past the
      // end of some shorter file would be a bus error.
      long bytes = address.layout().totalBytes();
      if (libc.size(memory) != bytes) {
        throw gone(address);
      }
      long mapped = libc.map(memory, bytes);
      if (ALL.get(JAVA_LONG, mapped + InboxLayout.NONCE) != address.nonce()) {
        libc.unmap(mapped, bytes);
        throw gone(address);
      }
      return mapped;
    } finally {
      libc.close(memory);
    }
  }

  private static IOException gone(ShmAddress address) {
    return new NoSuchFileException("process " + address.pid() + " no longer holds its inbox");
  }

  /** Rings the doorbell. */
  @Override
  public void run() {
    libc.signal(doorbell);
  }

  void close() {
    libc.close(doorbell);
    libc.unmap(base, address.layout().totalBytes());
  }
}
