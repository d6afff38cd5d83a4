package dev.weft.fabric.linux;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * Calls functions of the C library, and keeps the errno of the last.
 *
 * <p>Linking a downcall takes tens of milliseconds for each signature, so every function is called
 * as if it took six longs and returned one. That is sound on the architectures that {@link
 * Host#isSupported} names, which pass integers, variadic or not, in registers.
 */
@SuppressWarnings("restricted")
abstract class Downcalls {
  static final int EINTR = 4;
  static final int O_NONBLOCK = 0x800;
  static final int O_CLOEXEC = 0x80000;

  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
              Linker.Option.captureCallState("errno"));
  private static final long ERRNO_OFFSET =
      Linker.Option.captureStateLayout().byteOffset(PathElement.groupElement("errno"));
  private static final MemorySegment CLOSE = find("close");

  final Arena arena = Arena.ofAuto();

  /** Room for the small structures that calls take. */
  final MemorySegment scratch = arena.allocate(128, 8);

  private final MemorySegment callState = arena.allocate(Linker.Option.captureStateLayout());

  static MemorySegment find(String name) {
    return Linker.nativeLinker().defaultLookup().findOrThrow(name);
  }

  public final void close(int descriptor) {
    call(CLOSE, descriptor, 0, 0, 0, 0, 0);
  }

  /** The C library's words for an errno. */
  public final String describe(int errno) {
    return ALL.getString(call(find("strerror"), errno, 0, 0, 0, 0, 0));
  }

  final int errno() {
    return callState.get(JAVA_INT, ERRNO_OFFSET);
  }

  /** Calls a function that returns an int, which is negative if it fails. */
  final int checked(String function, long a, long b, long c, long d) throws IOException {
    int result = (int) call(find(function), a, b, c, d, 0, 0);
    if (result < 0) {
      throw new IOException(function + " failed: " + describe(errno()));
    }
    return result;
  }

  final long call(MemorySegment function, long a, long b, long c, long d, long e, long f) {
    try {
      return (long) CALL.invokeExact(function, callState, a, b, c, d, e, f);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }
}
