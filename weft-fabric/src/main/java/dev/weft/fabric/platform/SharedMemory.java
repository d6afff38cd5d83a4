package dev.weft.fabric.platform;

import dev.weft.fabric.linux.Host;
import dev.weft.fabric.linux.Libc;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Memory for the processes of one host to map. It has no name: they reach it through its maker's
 * descriptor, and it is gone once that is closed and the last of them has unmapped it.
 */
public final class SharedMemory implements AutoCloseable {
  private static final String LABEL = "weft-shared";
  private static final int KEY_BYTES = Long.BYTES + 2 * Integer.BYTES;

  private final Libc libc;
  private final int descriptor;
  private final byte[] key;

  /** Makes so many zeros, at least one. */
  public SharedMemory(long bytes) throws IOException {
    libc = libc();
    ByteBuffer words = ByteBuffer.allocate(KEY_BYTES).putLong(libc.neighbourhood());
    descriptor = libc.createMemoryFile(LABEL, bytes);
    key = words.putInt(libc.pid()).putInt(descriptor).array();
  }

  /** What {@link #map} takes, here or in another process, until this is closed. */
  public byte[] key() {
    return key.clone();
  }

  /** Maps the memory until the arena is closed. */
  @SuppressWarnings("restricted")
  public static MemorySegment map(byte[] key, long bytes, Arena arena) throws IOException {
    Libc libc = libc();
    ByteBuffer words = ByteBuffer.wrap(key);
    if (key.length != KEY_BYTES || words.getLong() != libc.neighbourhood()) {
      throw new IOException("it belongs to another host, container or user");
    }
    int pid = words.getInt();
    int theirs = words.getInt();
    Path file = Files.readSymbolicLink(Path.of("/proc/" + pid + "/fd/" + theirs));
    if (!file.toString().startsWith("/memfd:" + LABEL)) {
      throw new IOException("its maker no longer has it");
    }
    int descriptor = libc.reopen(pid, theirs, /* readable= */ true);
    try {
      // A touch past the end of the file would kill the process.
      if (libc.size(descriptor) != bytes) {
        throw new IOException("it is not " + bytes + " bytes long");
      }
      long address = libc.map(descriptor, bytes);
      return MemorySegment.ofAddress(address)
          .reinterpret(bytes, arena, _ -> libc.unmap(address, bytes));
    } finally {
      libc.close(descriptor);
    }
  }

  /** Withdraws the key. Mappings stay. */
  @Override
  public void close() {
    libc.close(descriptor);
  }

  private static Libc libc() throws IOException {
    if (!Host.isSupported()) {
      throw new IOException(Host.whyNot());
    }
    if (!Host.hasNativeAccess()) {
      throw new IOException("that takes native calls, and so " + Host.nativeAccessFlag());
    }
    return new Libc();
  }
}
