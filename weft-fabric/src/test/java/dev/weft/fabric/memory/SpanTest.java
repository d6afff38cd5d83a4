package dev.weft.fabric.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.concurrent.FutureTask;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpanTest {
  private static final int WINDOW = 48;

  /** A part of some memory, with guard bytes around it. */
  private record Window(Kind.Sample sample, Span span, int start, int swapUnit) {
    static Window of(Kind kind, Random random, int step, boolean swapped, Arena arena) {
      byte[] bytes = new byte[Kind.SIZE];
      random.nextBytes(bytes);
      Kind.Sample sample = kind.holding(bytes, arena);
      Span span = Span.of(sample.memory());
      assertThat(span.length()).isEqualTo(Kind.SIZE);
      int start = (random.nextInt(1, 9) + step - 1) & -step;
      span.slice(span, start, WINDOW);
      int swapUnit = swapped ? 1 << random.nextInt(4) : 1;
      span.swapBytes(swapUnit);
      return new Window(sample, span, start, swapUnit);
    }

    int place(int offset) {
      return start + offset / swapUnit * swapUnit + swapUnit - 1 - offset % swapUnit;
    }
  }

  @Property(seed = "3", tries = 100)
  void copiesBetweenEveryPairOfKinds(@ForAll long seed, @ForAll boolean swapped) {
    Random random = new Random(seed);
    try (Arena arena = Arena.ofConfined()) {
      for (Kind sourceKind : Kind.values()) {
        for (Kind targetKind : Kind.values()) {
          // Whole elements take other paths than odd offsets do.
          int step = 1 << random.nextInt(4);
          Window source = Window.of(sourceKind, random, step, swapped, arena);
          Window target = Window.of(targetKind, random, step, swapped, arena);
          int count = random.nextInt(WINDOW + 1) & -step;
          int from = random.nextInt(WINDOW - count + 1) & -step;
          int to = random.nextInt(WINDOW - count + 1) & -step;
          byte[] sent = source.sample().contents().get();
          byte[] expected = target.sample().contents().get();
          for (int i = 0; i < count; i++) {
            expected[target.place(to + i)] = targetKind.keep(sent[source.place(from + i)]);
          }

          source.span().copyTo(from, target.span(), to, count);

          assertThat(target.sample().contents().get())
              .as("%s to %s", sourceKind, targetKind)
              .isEqualTo(expected);
          assertThat(source.sample().contents().get()).isEqualTo(sent);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-1, 0, 1",
    "0, -1, 1",
    "0, 0, -1",
    "1, 0, 8",
    "0, 1, 8",
    "9223372036854775807, 0, 2"
  })
  void refusesToCopyOutsideEitherSpan(long from, long to, long count) {
    Span span = Span.of(ByteBuffer.allocateDirect(24));
    span.slice(span, 8, 8);
    assertThatThrownBy(() -> span.copyTo(from, span, to, count))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void saysWhyMemoryCannotBeWrapped() throws Exception {
    Span span = new Span();
    assertThat(span.wrap(new double[2][2])).isEqualTo(Span.Wrapping.NOT_PRIMITIVE_MEMORY);
    assertThat(span.wrap("text")).isEqualTo(Span.Wrapping.NOT_PRIMITIVE_MEMORY);
    MemorySegment segment;
    try (Arena arena = Arena.ofConfined()) {
      segment = arena.allocate(8);
      FutureTask<Span.Wrapping> elsewhere = new FutureTask<>(() -> span.wrap(segment));
      Thread.ofVirtual().start(elsewhere);
      assertThat(elsewhere.get()).isEqualTo(Span.Wrapping.CONFINED_TO_ANOTHER_THREAD);
    }
    assertThat(span.wrap(segment)).isEqualTo(Span.Wrapping.CLOSED);
  }

  @Test
  void aBufferOfAClosedArenaIsNeverTouched() {
    Span span;
    try (Arena arena = Arena.ofShared()) {
      span = Span.of(arena.allocate(8).asByteBuffer());
      assertThat(span.address()).isNotZero();
    }
    assertThat(span.isAlive()).isFalse();
    assertThat(span.address()).isZero();
    assertThatThrownBy(() -> span.copyTo(0, Span.of(new byte[8]), 0, 8))
        .isInstanceOf(IllegalStateException.class);
  }
}
