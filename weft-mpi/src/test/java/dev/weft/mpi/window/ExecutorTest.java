package dev.weft.mpi.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.memory.Strip;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import dev.weft.mpi.type.TypeMaps;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A target survives whatever a peer puts in a batch, and writes only inside its window. */
class ExecutorTest {
  private static final int MARGIN = 64;
  private static final int LENGTH = 256;
  private static final long[] EXTREMES = {
    Long.MIN_VALUE, Long.MAX_VALUE, -1, 0, 1, 1L << 32, 1L << 62, -(1L << 62), LENGTH, -8
  };

  private final byte[] array = new byte[MARGIN + LENGTH + MARGIN];
  private final Visit visit = new Visit();
  private final Strip strip = new Strip();
  private final Executor executor;

  ExecutorTest() {
    Span region = Span.of(array);
    region.narrow(MARGIN, LENGTH);
    Exposed memory = new Exposed();
    memory.attach(region);
    executor = new Executor(memory);
  }

  @Test
  void aStripThatWrapsRoundIntoTheWindowIsOutside() {
    strip.setRun(0, 1);
    strip.blocks = 5;
    strip.stride = 1L << 62;
    visit.commands.putHeader(0, Page.UPDATE, Operator.REPLACE, TypeMap.of(Element.BYTE), 1, 5);
    visit.commands.putStrip(0, 0, strip);

    assertThat(executor.run(visit, Page.afterStrips(0, 1) + 5, 0)).isEqualTo(Executor.Outcome.DONE);
    assertThat(visit.replyBytes).isEqualTo(Page.REFUSAL_BYTES);
    assertThat(visit.reply.reason(0)).isEqualTo(Page.OUTSIDE);
  }

  @Test
  void damagedBatchesStayInside() {
    Random random = new Random(7);
    Set<Executor.Outcome> seen = EnumSet.noneOf(Executor.Outcome.class);
    List<Operator> operators = List.of(Operator.values());
    byte[] noise = new byte[256];
    for (int round = 0; round < 100_000; round++) {
      random.nextBytes(noise);
      visit.commands.bytes.put(0, noise);
      int verb = random.nextInt(Page.UNLOCK + 2);
      Operator operator = operators.get(random.nextInt(operators.size()));
      int strips = random.nextInt(3);
      int bytes = random.nextInt(5) * 4;
      TypeMap pair = TypeMaps.contiguous(2, TypeMap.of(Element.INT));
      visit.commands.putHeader(0, verb, operator, pair, strips, bytes);
      visit.commands.bytes.put(2, (byte) random.nextInt(12)).put(3, (byte) random.nextInt(4));
      for (int i = 0; i < strips; i++) {
        strip.offset = number(random, LENGTH);
        strip.blockBytes = number(random, 20);
        strip.blocks = number(random, 8);
        strip.stride = number(random, 80) - 40;
        visit.commands.putStrip(0, i, strip);
      }
      if (random.nextInt(8) == 0) {
        visit.commands.bytes.put(random.nextInt(Page.HEADER_BYTES), noise[0]);
      }
      int length = Page.afterStrips(0, strips) + bytes + (verb == Page.SWAP ? 8 : 0);
      long fetched = verb == Page.UPDATE ? 0 : bytes;
      seen.add(
          executor.run(
              visit,
              random.nextInt(8) == 0 ? Math.max(0, number(random, 256)) : length,
              random.nextInt(8) == 0 ? number(random, 32) : fetched));
    }
    assertThat(seen).containsExactly(Executor.Outcome.values());
    assertThat(Arrays.copyOfRange(array, MARGIN, MARGIN + LENGTH)).isNotEqualTo(new byte[LENGTH]);
    assertThat(Arrays.copyOf(array, MARGIN)).containsOnly(0);
    assertThat(Arrays.copyOfRange(array, MARGIN + LENGTH, array.length)).containsOnly(0);
  }

  private static long number(Random random, int usualBound) {
    return random.nextInt(6) == 0
        ? EXTREMES[random.nextInt(EXTREMES.length)]
        : random.nextInt(usualBound);
  }
}
