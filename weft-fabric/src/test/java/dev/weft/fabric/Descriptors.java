package dev.weft.fabric;

import static dev.weft.fabric.Samples.room;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.time.Duration;

/** The C library's calls that wait for a descriptor to be readable. */
@SuppressWarnings("restricted")
final class Descriptors {
  private static final int READABLE = 1;
  private static final int EDGE_TRIGGERED = 1 << 31;
  private static final int EPOLL_CTL_ADD = 1;

  private static final MethodHandle POLL = function("poll", ADDRESS, JAVA_LONG, JAVA_INT);
  private static final MethodHandle EPOLL_CREATE = function("epoll_create1", JAVA_INT);
  private static final MethodHandle EPOLL_CTL =
      function("epoll_ctl", JAVA_INT, JAVA_INT, JAVA_INT, ADDRESS);
  private static final MethodHandle EPOLL_WAIT =
      function("epoll_wait", JAVA_INT, ADDRESS, JAVA_INT, JAVA_INT);
  private static final MethodHandle CLOSE = function("close", JAVA_INT);

  private Descriptors() {}

  static boolean poll(int descriptor, Duration timeout) {
    MemorySegment entry = room(8);
    entry.set(JAVA_INT, 0, descriptor);
    entry.set(JAVA_SHORT, 4, (short) READABLE);
    return call(POLL, entry, 1L, (int) timeout.toMillis()) > 0;
  }

  /** Makes an epoll instance that watches one descriptor. */
  static int epollFor(int descriptor, boolean edgeTriggered) {
    int epoll = call(EPOLL_CREATE, 0);
    MemorySegment event = room(16);
    event.set(JAVA_INT, 0, READABLE | (edgeTriggered ? EDGE_TRIGGERED : 0));
    call(EPOLL_CTL, epoll, EPOLL_CTL_ADD, descriptor, event);
    return epoll;
  }

  static boolean epollWait(int epoll, Duration timeout) {
    return call(EPOLL_WAIT, epoll, room(16), 1, (int) timeout.toMillis()) > 0;
  }

  static void close(int descriptor) {
    call(CLOSE, descriptor);
  }

  private static MethodHandle function(String name, MemoryLayout... parameters) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(JAVA_INT, parameters));
  }

  private static int call(MethodHandle function, Object... arguments) {
    int result;
    try {
      result = (int) function.invokeWithArguments(arguments);
    } catch (Throwable failure) {
      throw new AssertionError(failure);
    }
    assertThat(result).as("the result of a system call").isNotNegative();
    return result;
  }
}
