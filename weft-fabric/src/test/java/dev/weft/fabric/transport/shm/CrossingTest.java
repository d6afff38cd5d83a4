package dev.weft.fabric.transport.shm;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.linux.Libc;
import dev.weft.fabric.memory.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The other process is this one. A lead is how much further into its page the target lies. */
class CrossingTest {
  private static final int PAGE = 4096;
  private static final int BYTES = 300_001;
  private static final long PID = ProcessHandle.current().pid();

  private final Crossing crossing = new Crossing(new Libc());

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void copiesJustTheRangeWhateverTheLead(boolean write) {
    int from = 777;
    int to = BYTES - 5;
    byte[] data = new byte[BYTES];
    new Random(1).nextBytes(data);
    byte[] expected = new byte[BYTES];
    System.arraycopy(data, from, expected, from, to - from);
    for (int lead = -2; lead <= 34; lead++) {
      try (Arena arena = Arena.ofShared()) {
        MemorySegment source = at(arena, PAGE - 8).copyFrom(MemorySegment.ofArray(data));
        MemorySegment target = at(arena, PAGE - 8 + lead);
        Span local = Span.of(write ? source : target);
        long remote = (write ? target : source).address();
        int calls = 0;
        for (long done = from; done < to; calls++) {
          long copied = crossing.copy(PID, write, local, remote, done, to);
          assertThat(copied).isPositive();
          done += copied;
        }
        assertThat(target.toArray(JAVA_BYTE)).as("lead %d", lead).isEqualTo(expected);
        assertThat(calls).as("calls at lead %d", lead).isEqualTo(lead > 0 && lead < 32 ? 3 : 1);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 16})
  void anUnmappedSourceFailsAndLeavesTheTargetAlone(int lead) {
    try (Arena arena = Arena.ofShared()) {
      MemorySegment target = at(arena, lead).fill((byte) 7);
      assertThat(crossing.copy(PID, /* write= */ false, Span.of(target), PAGE, 0, BYTES))
          .isNegative();
      assertThat(target.toArray(JAVA_BYTE)).containsOnly(7);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 16})
  void aClosedArenaFails(int lead) {
    try (Arena open = Arena.ofShared()) {
      Span local;
      try (Arena closing = Arena.ofShared()) {
        local = Span.of(at(closing, lead));
      }
      assertThat(crossing.copy(PID, /* write= */ false, local, at(open, 0).address(), 0, BYTES))
          .isNegative();
    }
  }

  private static MemorySegment at(Arena arena, int offset) {
    return arena.allocate(offset + BYTES, PAGE).asSlice(offset);
  }
}
