package dev.weft.tests.api;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Op;
import dev.weft.mpi.RecordType;
import dev.weft.mpi.Request;
import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Records, layouts, and blocks whose lengths the library works out. For six ranks. */
record Types(Communicator world) {
  record Point(double x, double y) {}

  record Particle(
      byte kind, Point at, boolean alive, char c, short s, int id, long age, float mass) {
    static Particle numbered(int id) {
      return new Particle(
          (byte) -id,
          new Point(id, -id),
          id % 2 == 0,
          (char) (60_000 + id),
          (short) id,
          id,
          (long) id << 33,
          id / 2f);
    }
  }

  record Best(double cost, int rank) {}

  record Named(String name) {}

  @Scenario
  void recordsOfAnyNumberTravel() {
    IntFunction<List<Particle>> ofRank =
        rank -> IntStream.range(0, rank * 300).mapToObj(i -> Particle.numbered(rank + i)).toList();
    RecordType<Particle> type = Datatype.of(Particle.class);
    assertThat(List.of(type.byteSize(), type.byteExtent())).containsExactly(38L, 56L);
    List<Data> all = world.allGatherv(type.toData(ofRank.apply(world.rank())));
    assertThat(type.toList(Data.join(all)))
        .isEqualTo(IntStream.range(0, 6).mapToObj(ofRank).flatMap(List::stream).toList());
  }

  @Scenario
  void recordsAndScalarsReduce() {
    int rank = world.rank();
    Best own = new Best(Math.abs(rank - 2.5), rank);
    assertThat(world.allReduce(own, Op.MIN_LOCATION)).isEqualTo(new Best(0.5, 2));
    assertThat(world.allReduce(own, Op.MAX_LOCATION)).isEqualTo(new Best(2.5, 0));
    assertThat(world.allReduce(new Point(rank, 1), Op.SUM)).isEqualTo(new Point(15, 6));
    Op ends = Op.ofRecords(Point.class, (a, b) -> new Point(a.x, b.y));
    assertThat(world.allReduce(new Point(rank, rank), ends)).isEqualTo(new Point(0, 5));
    assertThat(world.scan(rank + 1, Op.PRODUCT)).isEqualTo(new int[] {1, 2, 6, 24, 120, 720}[rank]);
    assertThat(world.scan((long) rank, Op.ofLongs((a, _) -> a))).isZero();
    assertThat(world.scan(0.5, Op.ofDoubles(Double::sum).commutative()))
        .isEqualTo(0.5 * (rank + 1));
    assertThat(
            world.allReduce(
                rank, Op.of((left, right, _) -> right.putInt(0, left.getInt(0) + right.getInt(0)))))
        .isEqualTo(15);
  }

  @Scenario
  void aLayoutsPaddingIsLeftAlone() {
    MemoryLayout layout =
        MemoryLayout.structLayout(
            JAVA_INT, MemoryLayout.paddingLayout(4), MemoryLayout.sequenceLayout(2, JAVA_DOUBLE));
    MemorySegment memory = Arena.ofAuto().allocate(layout, 2).fill((byte) world.rank());
    world.bcast(Data.of(memory).as(Datatype.of(layout)), 4);
    for (int at = 0; at < 48; at++) {
      assertThat((int) memory.get(ValueLayout.JAVA_BYTE, at))
          .isEqualTo(at % 24 / 4 == 1 ? world.rank() : 4);
    }
  }

  @Scenario
  void aStructSpansAllItsFields() {
    Datatype inner = Datatype.of(MemoryLayout.structLayout(JAVA_DOUBLE));
    Datatype outer =
        Datatype.struct(new Datatype.Field(0, 1, Datatype.INT), new Datatype.Field(8, 1, inner));
    assertThat(outer.byteExtent()).isEqualTo(16);
  }

  @Scenario
  void countsAreWorkedOut() {
    int rank = world.rank();
    List<Data> gathered = world.gatherv(block(rank, 0), 2);
    assertThat(gathered).hasSize(rank == 2 ? 6 : 0);
    assertThat(world.scatterv(rank == 2 ? gathered : null, Datatype.INT, 2).toArray(int[].class))
        .isEqualTo(ints(rank, 0));
    int[] sent = IntStream.range(0, 6).flatMap(to -> IntStream.of(ints(rank, to))).toArray();
    List<Data> received =
        world.allToAllv(
            Data.of(sent)
                .split(IntStream.range(0, 6).mapToLong(to -> ints(rank, to).length).toArray()));
    for (int from = 0; from < 6; from++) {
      assertThat(received.get(from).toArray(int[].class)).isEqualTo(ints(from, rank));
    }
  }

  @Scenario
  void aColumnOfRecordsArrivesAsRecords() {
    RecordType<Best> type = Datatype.of(Best.class);
    Data table =
        type.toData(IntStream.range(0, 4).mapToObj(i -> new Best(i, world.rank())).toList());
    Datatype column = type.vector(2, 1, 2).resized(type.byteExtent());
    List<Best> expected = IntStream.range(0, 12).mapToObj(i -> new Best(i % 2 * 2, i / 2)).toList();
    assertThat(type.toList(Data.join(world.allGatherv(table.as(column, 1))))).isEqualTo(expected);

    List<Data> structs =
        world.allGatherv(table.as(Datatype.struct(new Datatype.Field(0, 1, column)), 1));
    Data packed = Data.of(new byte[12 * 12]);
    Data.join(structs).packInto(packed);
    Data records = Data.allocate(type, 12);
    records.unpackFrom(packed);
    assertThat(type.toList(records)).isEqualTo(expected);
  }

  @Scenario
  void typesAreRefusedBeforeLengthsAreSwapped() {
    List<Data> blocks = new ArrayList<>(Data.of(new int[12]).split(2, 2, 2, 2, 2, 2));
    blocks.set(1, blocks.get(1).as(Datatype.DOUBLE));
    assertRefused(
        ErrorClass.TYPE,
        "allToAllv makes room for one type, but block 0 has int and block 1 has double",
        () -> world.allToAllv(blocks));
    if (world.rank() == 0) {
      assertRefused(
          ErrorClass.TYPE,
          "scatterv was given the type long, but this rank's own block is 2 ints",
          () -> world.scatterv(blocks, Datatype.LONG, 0));
    }
    assertThat(world.allReduce(1, Op.SUM)).isEqualTo(6);
  }

  @Scenario
  void blocksMayLieInArraysOfTheirOwn() {
    int rank = world.rank();
    List<Data> blocks = IntStream.range(0, 6).mapToObj(to -> block(rank, to)).toList();
    assertThat(world.scatterv(blocks, Datatype.INT, 1).toArray(int[].class))
        .isEqualTo(ints(1, rank));
    List<Data> received = world.allToAllv(blocks);
    for (int from = 0; from < 6; from++) {
      assertThat(received.get(from).toArray(int[].class)).isEqualTo(ints(from, rank));
    }
  }

  @Scenario
  void anExceptionInAFunctionReachesTheCaller() {
    Op failing =
        Op.ofInts(
            (_, _) -> {
              throw new IllegalStateException("no");
            });
    try (Communicator pair = world.split(world.rank() / 2)) {
      assertThatThrownBy(() -> pair.allReduce(1, failing)).hasMessage("no");
      assertThatThrownBy(pair.async().allReduce(Data.of(new int[1]), failing)::await)
          .hasMessage("no");
      Request first = pair.async().allReduce(Data.of(new int[1]), failing);
      assertThatThrownBy(() -> Request.awaitAny(first)).hasMessage("no");
      assertThat(Request.awaitAny(first)).isEmpty();
      Request second = pair.async().barrier();
      assertThatThrownBy(() -> Request.awaitAll(first, second, first)).hasMessage("no");
      assertThat(second.isActive()).isFalse();
      assertThat(pair.allReduce(1, Op.SUM)).isEqualTo(2);
    }
  }

  /** Only the sum of ranks 4 and 5 overflows, and most ranks never work that out themselves. */
  @Scenario
  void aFunctionThatThrowsAtOneRankLeavesNoneWaiting() {
    Op exact = Op.ofInts(Math::addExact);
    for (int count : new int[] {1, 10_000, 100_000}) {
      int[] own = new int[count];
      own[0] = world.rank() < 4 ? 0 : Integer.MAX_VALUE;
      Data result = Data.of(new int[count]);
      assertThatThrownBy(() -> world.allReduce(Data.of(own), result, exact))
          .hasMessageFindingMatch("integer overflow|its operator has thrown at another rank");
      assertThatThrownBy(world.async().allReduce(Data.of(own), result, exact.commutative())::await)
          .hasMessageFindingMatch("integer overflow|its operator has thrown at another rank");
      assertThat(world.allReduce(1, exact)).isEqualTo(6);
    }
  }

  @Scenario
  void badTypes() {
    assertRefused(
        ErrorClass.OP,
        "allReduce cannot apply SUM to elements of 12 bytes in an extent of 16 bytes: their primitives are of several kinds",
        () -> world.allReduce(new Best(0, 0), Op.SUM));
    assertRefused(
        ErrorClass.OP,
        "allReduce cannot apply MIN_LOCATION to doubles: it takes pairs of a number and then an int",
        () -> world.allReduce(1.0, Op.MIN_LOCATION));
    ByteOrder foreign =
        ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN)
            ? ByteOrder.LITTLE_ENDIAN
            : ByteOrder.BIG_ENDIAN;
    List<Data> blocks =
        new ArrayList<>(Data.of(ByteBuffer.allocate(24).order(foreign)).split(4, 4, 4, 4, 4, 4));
    blocks.set(1, blocks.get(1).as(Datatype.INT));
    assertRefused(
        ErrorClass.BUFFER,
        "allToAllv needs a buffer in the machine's byte order for such blocks: call order(ByteOrder.nativeOrder()) on it first",
        () -> world.allToAllv(blocks, blocks));
    assertRefused(
        ErrorClass.ARGUMENT,
        "indexed needs as many indexes as block lengths, but was given 2 and 1",
        () -> Datatype.INT.indexed(new long[1], new long[2]));
    assertThatThrownBy(() -> Datatype.of(Named.class))
        .hasMessageContainingAll("Named", "name", "String");
    assertThatThrownBy(() -> Datatype.of(ValueLayout.ADDRESS))
        .hasMessageEndingWith("an address means nothing to another process");
    assertRefused(
        ErrorClass.ARGUMENT,
        "subarray needs 3 elements from index 2 in dimension 0, but it has 4",
        () -> Datatype.INT.subarray(new long[] {4}, new long[] {3}, new long[] {2}));
    assertRefused(
        ErrorClass.COUNT,
        "as needs 1 element of 3 ints, but the data's 16 bytes have room for 0",
        () -> Data.of(new int[4]).as(Datatype.INT.vector(3, 1, 2), 1));
    assertRefused(
        ErrorClass.OP,
        "allReduce cannot apply an operator on 1 int to doubles",
        () -> world.allReduce(1.0, Op.ofInts(Integer::sum)));
    assertThatThrownBy(
            () ->
                Stream.iterate(
                        Datatype.BYTE,
                        type ->
                            Datatype.struct(
                                new Datatype.Field(0, 1, Datatype.BYTE),
                                new Datatype.Field(2, 1, type)))
                    .limit(1000)
                    .toList())
        .hasMessageEndingWith("would nest types with gaps more than 200 deep");
  }

  private static int[] ints(int from, int to) {
    return IntStream.range(0, (from + 2 * to) % 4).map(i -> 100 * from + 10 * to + i).toArray();
  }

  private static Data block(int from, int to) {
    return Data.of(ints(from, to));
  }
}
