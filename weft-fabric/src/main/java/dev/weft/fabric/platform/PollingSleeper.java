package dev.weft.fabric.platform;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.weft.fabric.linux.Libc;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Sleeps in one {@code ppoll} over the transports' descriptors and a pipe of its own. */
final class PollingSleeper implements Sleeper {
  // struct pollfd: an int descriptor, a short of events wanted and a short of events seen.
  private static final long ENTRY_BYTES = 8;
  private static final long WANTED_OFFSET = 4;
  private static final long SEEN_OFFSET = 6;

  private final Libc sleeping = new Libc();
  private final Libc waking = new Libc();
  private final int[] pipe = sleeping.pipe();
  private final MemorySegment entries;

  PollingSleeper(int[] descriptors) throws IOException {
    entries = Arena.ofAuto().allocate(ENTRY_BYTES * (descriptors.length + 1), 8);
    for (int i = 0; i <= descriptors.length; i++) {
      entries.set(JAVA_INT, i * ENTRY_BYTES, i == 0 ? pipe[0] : descriptors[i - 1]);
      entries.set(JAVA_SHORT, i * ENTRY_BYTES + WANTED_OFFSET, (short) Libc.POLLIN);
    }
  }

  @Override
  public void sleep(long timeoutNanos) {
    sleeping.poll(entries, timeoutNanos);
    if (entries.get(JAVA_SHORT, SEEN_OFFSET) != 0) {
      sleeping.drain(pipe[0]);
    }
  }

  @Override
  public void wake(Thread thread) {
    waking.signal(pipe[1]);
  }

  @Override
  public void close() {
    waking.close(pipe[0]);
    waking.close(pipe[1]);
  }
}
