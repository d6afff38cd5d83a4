package dev.weft.tests.api;

import static dev.weft.tests.api.Samples.LARGE;
import static dev.weft.tests.api.Samples.counting;
import static dev.weft.tests.api.Samples.ints;
import static dev.weft.tests.api.Samples.peer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Op;
import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** What part of its memory a {@link Data} stands for, and data that overlaps. For two ranks. */
record Views(Communicator world) {
  @Scenario
  void aBufferCountsFromItsPositionToItsLimitAndKeepsBoth() {
    IntBuffer source = IntBuffer.wrap(counting(6)).position(2).limit(5);
    ByteBuffer target = ByteBuffer.allocateDirect(20).position(1).limit(13);
    Data room = Data.of(target).as(Datatype.INT);
    assertThat(room).hasToString("3 ints");
    assertThat(room.byteSize()).isEqualTo(3 * Datatype.INT.byteSize());
    exchange(Data.of(source), room);
    assertThat(List.of(target.getInt(1), target.getInt(5), target.getInt(9)))
        .containsExactly(3, 4, 5);
    assertThat(List.of(source.position(), source.limit(), target.position(), target.limit()))
        .containsExactly(2, 5, 1, 13);
  }

  @Scenario
  void aViewMustHoldWholeElements() {
    assertThatThrownBy(() -> Data.of(new byte[13]).as(Datatype.INT))
        .hasMessageContaining("needs a multiple of 4 bytes, but the data holds 13");
  }

  @Scenario
  void textCanBeSent() {
    char[] room = new char[4];
    exchange(Data.of(CharBuffer.wrap("a weft", 2, 6)), Data.of(room));
    assertThat(new String(room)).isEqualTo("weft");
  }

  @Scenario
  void bytesGoWithEveryType() {
    byte[] bytes = new byte[8];
    long[] back = new long[1];
    exchange(Data.of(new long[] {-2}), Data.of(bytes));
    exchange(Data.of(bytes), Data.of(back));
    assertThat(back).containsExactly(-2);
  }

  @Scenario
  void theInputAndOutputOfACollectiveMayOverlap() {
    List<Function<int[], Data>> kinds =
        List.of(Data::of, array -> Data.of(MemorySegment.ofArray(array)).as(Datatype.INT));
    for (Function<int[], Data> kind : kinds) {
      int[] values = counting(LARGE + 1);
      world.allReduce(ints(values).first(LARGE), kind.apply(values).from(1), Op.MAX);
      assertThat(Arrays.copyOfRange(values, 1, LARGE + 1)).isEqualTo(counting(LARGE));
    }
  }

  @Scenario
  void bigEndianBlocksMayOverlapToo() {
    IntBuffer buffer = ByteBuffer.allocateDirect(8 * LARGE).asIntBuffer().put(0, counting(LARGE));
    int[] result = new int[LARGE];
    world.allGather(Data.of(buffer).first(LARGE - 1), Data.of(buffer).slice(1, 2 * (LARGE - 1)));
    buffer.get(1, result, 0, LARGE - 1);
    result[LARGE - 1] = LARGE;
    assertThat(result).isEqualTo(counting(LARGE));

    buffer.put(0, counting(LARGE));
    world.allReduce(Data.of(buffer).first(LARGE), Data.of(buffer.slice(1, LARGE)), Op.MAX);
    buffer.get(1, result);
    assertThat(result).isEqualTo(counting(LARGE));
  }

  private void exchange(Data sent, Data received) {
    world.sendRecv(sent, peer(world), 0, received, peer(world), 0);
  }
}
