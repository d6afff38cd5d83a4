package dev.weft.fabric.linux;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Optional;

/**
 * A network library in C, loaded so that it does the JVM no harm. Every restricted call is made
 * here, so that a program need give native access to one module alone.
 */
@SuppressWarnings("restricted")
public final class NetworkLibrary extends Downcalls {
  /** Code that may load or start a library. */
  public interface Start<T> {
    T run() throws IOException;
  }

  /**
   * A Java function that C can call with up to four integers or pointers. If it throws, the JVM
   * ends.
   */
  public interface Callback {
    void call(long a, long b, long c, long d);
  }

  /**
   * Either library may load the other, so both get all of these, whatever the user has set. The
   * first three leave the JVM its signals. The others turn off the caches of registrations, which
   * learn of freed memory by patching the C library under the feet of running threads, or else go
   * stale.
   */
  private static final String FORCED =
      "IPATH_NO_BACKTRACE=1 UCX_ERROR_SIGNALS= UCX_DEBUG_SIGNO=0"
          + " UCX_MEM_EVENTS=no UCX_RCACHE_ENABLE=no FI_MR_CACHE_MONITOR=disabled FI_MR_CACHE_MAX_COUNT=0 PSM3_MR_CACHE_MODE=0";

  /** Not every UCX knows every variable above, and standard output is the program's. */
  private static final String DEFAULTS = "UCX_WARN_UNUSED_ENV_VARS=no UCX_LOG_FILE=stderr";

  private static final int LAST_SIGNAL = 31;

  /** More than a {@code struct sigaction} takes. */
  private static final int ACTION_BYTES = 256;

  private final String file;
  private SymbolLookup symbols = _ -> Optional.empty();

  private NetworkLibrary(String file) {
    this.file = file;
  }

  /**
   * Loads a library for good, from wherever the dynamic linker finds it.
   *
   * @param advice what to install if it is missing
   */
  public static NetworkLibrary load(String file, String advice) throws IOException {
    NetworkLibrary library = new NetworkLibrary(file);
    library.symbols =
        library.keepingSignals(
            () -> {
              library.setVariables(FORCED, /* overwrite= */ true);
              library.setVariables(DEFAULTS, /* overwrite= */ false);
              try {
                return SymbolLookup.libraryLookup(file, Arena.global());
              } catch (IllegalArgumentException missing) {
                throw new IOException(
                    file
                        + " cannot be loaded: "
                        + advice
                        + ", or add its directory to LD_LIBRARY_PATH",
                    missing);
              }
            });
    return library;
  }

  /** Changes only what differs, since other threads may be reading the environment. */
  private void setVariables(String assignments, boolean overwrite) {
    try (Arena texts = Arena.ofConfined()) {
      for (String assignment : assignments.split(" ", -1)) {
        String[] parts = assignment.split("=", 2);
        long name = texts.allocateFrom(parts[0]).address();
        long old = call(find("getenv"), name, 0, 0, 0, 0, 0);
        if (old == 0 || (overwrite && !ALL.getString(old).equals(parts[1]))) {
          call(find("setenv"), name, texts.allocateFrom(parts[1]).address(), 1, 0, 0, 0);
        }
      }
    }
  }

  /** Runs code, and then puts back every signal handler that it has changed. */
  public <T> T keepingSignals(Start<T> start) throws IOException {
    MemorySegment sigaction = find("sigaction");
    // Handlers belong to the process. A second thread would save those that the first is about to
    // undo.
    synchronized (NetworkLibrary.class) {
      try (Arena room = Arena.ofConfined()) {
        long saved = room.allocate(ACTION_BYTES * (LAST_SIGNAL + 1L), 8).address();
        for (long signal = 1; signal <= LAST_SIGNAL; signal++) {
          call(sigaction, signal, 0, saved + signal * ACTION_BYTES, 0, 0, 0);
        }
        try {
          return start.run();
        } finally {
          for (long signal = 1; signal <= LAST_SIGNAL; signal++) {
            long before = saved + signal * ACTION_BYTES;
            call(sigaction, signal, 0, saved, 0, 0, 0);
            if (ALL.get(JAVA_LONG, saved) != ALL.get(JAVA_LONG, before)) {
              call(sigaction, signal, before, 0, 0, 0, 0);
            }
          }
        }
      }
    }
  }

  /** The address of one of its functions. */
  public long function(String name) throws IOException {
    return symbols
        .find(name)
        .orElseThrow(() -> new IOException(file + " is too old: it has no " + name))
        .address();
  }

  /**
   * Calls a function that takes at most six integers or pointers. Only as many bits of the result
   * count as its type has.
   */
  public long call(long function, long a, long b, long c, long d, long e, long f) {
    return callAt(function, a, b, c, d, e, f);
  }

  public long call(long function, long a, long b, long c, long d) {
    return callAt(function, a, b, c, d, 0, 0);
  }

  public long call(long function, long a, long b) {
    return callAt(function, a, b, 0, 0, 0, 0);
  }

  public long call(long function, long a) {
    return callAt(function, a, 0, 0, 0, 0, 0);
  }

  private long callAt(long function, long a, long b, long c, long d, long e, long f) {
    try {
      return (long) ByAddress.CALL.invokeExact(function, a, b, c, d, e, f);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** A copy of some text that the library will give to {@code free}. */
  public long duplicate(String text) {
    try (Arena room = Arena.ofConfined()) {
      return call(find("strdup"), room.allocateFrom(text).address(), 0, 0, 0, 0, 0);
    }
  }

  /** A pointer to a function, which is good for as long as the arena is. */
  public static long pointerTo(Callback callback, Arena arena) {
    FunctionDescriptor shape =
        FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    try {
      MethodHandle target =
          MethodHandles.lookup().findVirtual(Callback.class, "call", shape.toMethodType());
      return Linker.nativeLinker().upcallStub(target.bindTo(callback), shape, arena).address();
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("Callback.call", impossible);
    }
  }

  /** These libraries return their errors, so errno is not kept. */
  private static final class ByAddress {
    static final MethodHandle CALL = link();

    private static MethodHandle link() {
      FunctionDescriptor shape =
          FunctionDescriptor.of(
              JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
      try {
        return MethodHandles.filterArguments(
            Linker.nativeLinker().downcallHandle(shape),
            0,
            MethodHandles.lookup()
                .findStatic(
                    MemorySegment.class,
                    "ofAddress",
                    MethodType.methodType(MemorySegment.class, long.class)));
      } catch (ReflectiveOperationException impossible) {
        throw new LinkageError("MemorySegment.ofAddress", impossible);
      }
    }
  }
}
