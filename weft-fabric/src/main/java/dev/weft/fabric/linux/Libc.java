package dev.weft.fabric.linux;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The system calls on files, memory and processes. Those on hot paths return a negated errno. */
public final class Libc extends Downcalls {
  public static final int POLLIN = 1;

  private static final int ENOENT = 2;
  private static final int O_WRONLY = 1;
  private static final int O_RDWR = 2;
  private static final int MFD_CLOEXEC = 1;
  private static final int PROT_READ_WRITE = 3;
  private static final int MAP_SHARED = 1;
  private static final int MAP_PRIVATE_ANONYMOUS = 0x22;
  private static final int PR_SET_PTRACER = 0x59616d61;
  private static final int PR_GET_DUMPABLE = 3;

  private static final MemorySegment READ = find("read");
  private static final MemorySegment WRITE = find("write");
  private static final MemorySegment PPOLL = find("ppoll");
  private static final MemorySegment PROCESS_VM_READV = find("process_vm_readv");
  private static final MemorySegment PROCESS_VM_WRITEV = find("process_vm_writev");

  /**
   * A number that is the same for processes which can open each other's descriptors: those of one
   * user, in one namespace of processes, under one boot of a kernel.
   */
  public long neighbourhood() throws IOException {
    if (!Files.readSymbolicLink(Path.of("/proc/self")).toString().equals(Integer.toString(pid()))) {
      throw new IOException("/proc belongs to another namespace of processes");
    }
    if ((int) call(find("prctl"), PR_GET_DUMPABLE, 0, 0, 0, 0, 0) != 1) {
      throw new IOException("this process is not dumpable, so others cannot open its memory");
    }
    String facts =
        Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
            + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
            + Files.readSymbolicLink(Path.of("/proc/self/ns/user"))
            + (int) call(find("geteuid"), 0, 0, 0, 0, 0, 0)
            + ":"
            + (int) call(find("getegid"), 0, 0, 0, 0, 0, 0);
    long hash = 0;
    for (int i = 0; i < facts.length(); i++) {
      hash = (hash ^ facts.charAt(i)) * 0x100000001b3L;
    }
    return hash;
  }

  /** Creates a file of zeros that lives in memory and has no name in any file system. */
  public int createMemoryFile(String label, long bytes) throws IOException {
    int descriptor = checked("memfd_create", text(label), MFD_CLOEXEC, 0, 0);
    try {
      checked("ftruncate", descriptor, bytes, 0, 0);
      return descriptor;
    } catch (IOException failure) {
      close(descriptor);
      throw failure;
    }
  }

  /** Opens for writing, without blocking, a descriptor that another process holds. */
  public int reopen(long pid, int descriptor, boolean readable) throws IOException {
    String path = "/proc/" + pid + "/fd/" + descriptor;
    int flags = (readable ? O_RDWR : O_WRONLY) | O_NONBLOCK | O_CLOEXEC;
    int opened = (int) call(find("open"), text(path), flags, 0, 0, 0, 0);
    if (opened < 0 && errno() == ENOENT) {
      throw new NoSuchFileException(path);
    } else if (opened < 0) {
      throw new IOException("cannot open " + path + ": " + describe(errno()));
    }
    return opened;
  }

  public int pid() {
    return (int) call(find("getpid"), 0, 0, 0, 0, 0, 0);
  }

  /** The size of an open file. */
  public long size(int descriptor) {
    return call(find("lseek"), descriptor, 0, /* SEEK_END */ 2, 0, 0, 0);
  }

  /** Maps the start of a file, shared, and returns its address. */
  public long map(int descriptor, long bytes) throws IOException {
    long address = call(find("mmap"), 0, bytes, PROT_READ_WRITE, MAP_SHARED, descriptor, 0);
    if (address == -1) {
      throw new IOException("mmap of " + bytes + " bytes failed: " + describe(errno()));
    }
    return address;
  }

  /** Maps zeros that belong to this process alone, and take no room until they are touched. */
  public long mapPrivate(long bytes) throws IOException {
    long address = call(find("mmap"), 0, bytes, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1, 0);
    if (address == -1) {
      throw new IOException("mmap of " + bytes + " bytes failed: " + describe(errno()));
    }
    return address;
  }

  public void unmap(long address, long bytes) {
    call(find("munmap"), address, bytes, 0, 0, 0, 0);
  }

  /** Creates a pipe that never blocks, and returns its reading and its writing end. */
  public int[] pipe() throws IOException {
    checked("pipe2", scratch.address(), O_NONBLOCK | O_CLOEXEC, 0, 0);
    return new int[] {scratch.get(JAVA_INT, 0), scratch.get(JAVA_INT, 4)};
  }

  /** Makes a pipe readable. A full pipe is readable already, so failure does not matter. */
  public void signal(int descriptor) {
    call(WRITE, descriptor, scratch.address(), 1, 0, 0, 0);
  }

  /** Reads and drops the signals in a pipe. */
  public void drain(int descriptor) {
    long read;
    do {
      read = call(READ, descriptor, scratch.address(), scratch.byteSize(), 0, 0, 0);
    } while (read == scratch.byteSize());
  }

  /** Sleeps until a descriptor in an array of {@code struct pollfd} is ready, or a signal comes. */
  public void poll(MemorySegment descriptors, long timeoutNanos) {
    scratch.set(JAVA_LONG, 0, timeoutNanos / 1_000_000_000);
    scratch.set(JAVA_LONG, 8, timeoutNanos % 1_000_000_000);
    long timeout = timeoutNanos == Long.MAX_VALUE ? 0 : scratch.address();
    int ready =
        (int) call(PPOLL, descriptors.address(), descriptors.byteSize() / 8, timeout, 0, 0, 0);
    if (ready < 0 && errno() != EINTR) {
      throw new IllegalStateException("ppoll failed: " + describe(errno()));
    }
  }

  /** Copies to or from another process, and returns the bytes copied or a negated errno. */
  public long copyAcross(long pid, boolean write, long local, long remote, long bytes) {
    long vectors = scratch.address();
    ALL.set(JAVA_LONG, vectors, local);
    ALL.set(JAVA_LONG, vectors + 8, bytes);
    ALL.set(JAVA_LONG, vectors + 16, remote);
    ALL.set(JAVA_LONG, vectors + 24, bytes);
    long copied =
        call(write ? PROCESS_VM_WRITEV : PROCESS_VM_READV, pid, vectors, 1, vectors + 16, 1, 0);
    return copied < 0 ? -errno() : copied;
  }

  /** Lets a process and its descendants read this one under Yama. Without Yama it does nothing. */
  public void allowTracer(long pid) {
    call(find("prctl"), PR_SET_PTRACER, pid, 0, 0, 0, 0);
  }

  /** Ends this process by a signal, as if it had never had a handler for it. */
  public void dieOf(int signal) {
    call(find("signal"), signal, /* SIG_DFL */ 0, 0, 0, 0, 0);
    call(find("kill"), pid(), signal, 0, 0, 0, 0);
  }

  private long text(String text) {
    scratch.setString(0, text);
    return scratch.address();
  }
}
