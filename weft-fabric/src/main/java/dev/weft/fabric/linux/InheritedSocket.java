package dev.weft.fabric.linux;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * A Unix-domain socket that another process has left open for this one. Java cannot adopt a
 * descriptor, and a socket cannot be opened again by its path in procfs. For one thread at a time.
 */
public final class InheritedSocket extends Downcalls {
  private static final int EAGAIN = 11;
  private static final int F_GETFD = 1;
  private static final int F_SETFD = 2;
  private static final int FD_CLOEXEC = 1;
  private static final int SOL_SOCKET = 1;
  private static final int SO_PEERCRED = 17;
  private static final int MSG_NOSIGNAL = 0x4000;
  private static final short POLLIN = 1;
  private static final short POLLOUT = 4;

  /** Of {@code struct ucred}: pid 4 | uid 4 | gid 4. */
  private static final int CREDENTIALS_BYTES = 12;

  private static final int BUFFER_BYTES = 4096;

  private final int descriptor;
  private final MemorySegment buffer = arena.allocate(BUFFER_BYTES);

  public InheritedSocket(int descriptor) {
    this.descriptor = descriptor;
  }

  /**
   * Whether the descriptor is such a socket. A child process inherits the variable that names one,
   * and then has nothing under that number, or something of its JVM's own.
   */
  public boolean exists() {
    long length = scratch.address() + CREDENTIALS_BYTES;
    ALL.set(JAVA_INT, length, CREDENTIALS_BYTES);
    int result =
        (int)
            call(
                find("getsockopt"),
                descriptor,
                SOL_SOCKET,
                SO_PEERCRED,
                scratch.address(),
                length,
                0);
    return result == 0
        && scratch.get(JAVA_INT, 0) != ProcessHandle.current().pid()
        && scratch.get(JAVA_INT, 4) != -1;
  }

  /**
   * Keeps the socket from child processes, and returns false if that had been done. A descriptor
   * that has just been inherited cannot have the flag.
   */
  public boolean claim() throws IOException {
    int flags = checked("fcntl", descriptor, F_GETFD, 0, 0);
    checked("fcntl", descriptor, F_SETFD, flags | FD_CLOEXEC, 0);
    return (flags & FD_CLOEXEC) == 0;
  }

  /** Writes all the bytes, of which there may be 4,096. */
  public void write(byte[] bytes) throws IOException {
    MemorySegment.copy(bytes, 0, buffer, JAVA_BYTE, 0, bytes.length);
    for (int sent = 0; sent < bytes.length; ) {
      sent += transfer("send", sent, bytes.length - sent, MSG_NOSIGNAL, POLLOUT);
    }
  }

  /** Waits for some bytes. At the end of the stream there are none. */
  public byte[] read() throws IOException {
    return buffer.asSlice(0, transfer("recv", 0, BUFFER_BYTES, 0, POLLIN)).toArray(JAVA_BYTE);
  }

  /** The other process has chosen whether the socket blocks. */
  private int transfer(String function, int from, int length, int flags, short readiness)
      throws IOException {
    while (true) {
      long moved = call(find(function), descriptor, buffer.address() + from, length, flags, 0, 0);
      if (moved >= 0) {
        return (int) moved;
      } else if (errno() == EAGAIN) {
        scratch.set(JAVA_INT, 0, descriptor);
        scratch.set(ValueLayout.JAVA_SHORT, 4, readiness);
        call(find("poll"), scratch.address(), 1, /* no timeout */ -1, 0, 0, 0);
      } else if (errno() != EINTR) {
        throw new IOException(function + " failed: " + describe(errno()));
      }
    }
  }
}
