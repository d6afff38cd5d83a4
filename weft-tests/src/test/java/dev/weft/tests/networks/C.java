package dev.weft.tests.networks;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/** Calls functions of the C library that take up to six integers or pointers. */
@SuppressWarnings("restricted")
final class C {
  private C() {}

  static long call(String function, long... arguments) {
    ValueLayout[] parameters = new ValueLayout[arguments.length];
    Arrays.fill(parameters, ValueLayout.JAVA_LONG);
    Linker linker = Linker.nativeLinker();
    try {
      return (long)
          linker
              .downcallHandle(
                  linker.defaultLookup().findOrThrow(function),
                  FunctionDescriptor.of(ValueLayout.JAVA_LONG, parameters))
              .invokeWithArguments(Arrays.stream(arguments).boxed().toList());
    } catch (Throwable failure) {
      throw new AssertionError(function, failure);
    }
  }

  /** New zero pages in place of those at an address, or anywhere for 0. */
  static MemorySegment map(long address, long bytes) {
    long privateAnonymous = 0x22;
    long fixed = address == 0 ? 0 : 0x10;
    long mapped =
        call("mmap", address, bytes, /* read and write */ 3, privateAnonymous | fixed, -1, 0);
    assertThat(mapped).isPositive();
    return MemorySegment.ofAddress(mapped).reinterpret(bytes);
  }
}
