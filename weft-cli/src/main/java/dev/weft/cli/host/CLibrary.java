package dev.weft.cli.host;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.stream.Stream;

/** The few calls of the C library that the launcher makes, each once. */
@SuppressWarnings("restricted")
public final class CLibrary {
  private static final int SIGUSR1 = 10;

  private CLibrary() {}

  /** Calls a function of integers and pointers, and returns its result as an int. */
  public static int call(String function, Object... arguments) {
    MemoryLayout[] layouts =
        Stream.of(arguments)
            .map(it -> it instanceof Integer ? ValueLayout.JAVA_INT : ValueLayout.ADDRESS)
            .toArray(MemoryLayout[]::new);
    try {
      return (int)
          Linker.nativeLinker()
              .downcallHandle(find(function), FunctionDescriptor.of(ValueLayout.JAVA_INT, layouts))
              .invokeWithArguments(arguments);
    } catch (Throwable failure) {
      throw LaunchException.failure("cannot call " + function + ": " + failure);
    }
  }

  private static MemorySegment find(String function) {
    return Linker.nativeLinker().defaultLookup().findOrThrow(function);
  }

  /**
   * Makes SIGUSR1 harmless, which Slurm sends to a whole step as a warning. It takes a handler that
   * does nothing: children would inherit an order to ignore it.
   */
  public static void outliveWarnings() {
    call("signal", SIGUSR1, find("getpid"));
  }
}
