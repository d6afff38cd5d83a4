package dev.weft.tests.ranks;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.weft.fabric.linux.Libc;
import java.lang.management.ManagementFactory;

/** Measures what a thread allocates in steady state. */
public final class Garbage {
  /** Copying to and from native memory makes garbage until it is compiled, so wait for that. */
  public static final String COMPILE_FIRST = "-Xbatch";

  private static final int ROUNDS = 30_000;
  private static final int STATUS_BYTES = 40;

  private Garbage() {}

  /** Plays ping-pong between two ranks, and runs collectives. Only a receive may allocate. */
  public static void assertNoneButStatuses(
      int rank, Runnable send, Runnable receive, Runnable collectives) {
    compileSystemCalls();
    Runnable first = rank == 0 ? send : receive;
    Runnable second = rank == 0 ? receive : send;
    assertThat(
            bytesARound(
                () -> {
                  first.run();
                  second.run();
                }))
        .as("bytes a ping-pong")
        .isLessThanOrEqualTo(STATUS_BYTES);
    assertThat(bytesARound(collectives)).as("bytes a round of collectives").isZero();
  }

  /**
   * The JDK makes 40 bytes of garbage in each downcall until that is compiled. A rank makes one
   * whenever it sleeps or wakes a peer, which is too seldom to get it compiled, and depends on how
   * busy the machine is.
   */
  public static void compileSystemCalls() {
    Libc libc = new Libc();
    repeat(() -> libc.signal(-1));
  }

  public static long bytesARound(Runnable round) {
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    repeat(round);
    long before = threads.getCurrentThreadAllocatedBytes();
    repeat(round);
    return (threads.getCurrentThreadAllocatedBytes() - before) / ROUNDS;
  }

  private static void repeat(Runnable round) {
    for (int i = 0; i < ROUNDS; i++) {
      round.run();
    }
  }
}
