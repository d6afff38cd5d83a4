package dev.weft.tests.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Data;
import dev.weft.tests.ranks.Api;
import dev.weft.tests.ranks.Block;
import dev.weft.tests.ranks.Memory;
import dev.weft.tests.ranks.NewApi;
import dev.weft.tests.ranks.Scenario;
import dev.weft.tests.ranks.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import mpi.MPI;

/** Random datatypes against the list of their bytes. Each rank sends to the next. */
record RandomDatatypes(Api api) {
  private static final long SEED = Long.getLong("weft-test.seed", 1);

  /** Around the room in a slot, the longest message that needs no receive, a chunk, and beyond. */
  private static final int[] BYTES = {
    100, 1_000, 4_090, 4_100, 16_400, 33_000, 65_530, 65_600, 300_000
  };

  private static final List<Type> CONTAINERS =
      List.of(Type.BYTE, Type.SHORT, Type.INT, Type.FLOAT, Type.LONG, Type.DOUBLE);

  /**
   * Elements of a layout in some memory. The new API takes any type in the machine's order only.
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Placed(Layout layout, int count, Block memory, byte[] before, int[] offsets) {
    static Placed of(Api api, Layout layout, int count, List<Memory> kinds, Random random) {
      int[] offsets = layout.bytes(count);
      Type container = CONTAINERS.get(random.nextInt(CONTAINERS.size()));
      int reach = count * layout.extent() + layout.high();
      byte[] junk = container.random(random.nextLong(), Math.max(0, reach) / container.bytes + 2);
      List<Memory> usable =
          kinds.stream()
              .filter(
                  kind ->
                      kind != Memory.CONFINED_SEGMENT
                          && (api.isDialect() || !kind.name().startsWith("BIG")))
              .toList();
      return new Placed(
          layout,
          count,
          usable.get(random.nextInt(usable.size())).holding(api, container, junk),
          junk,
          offsets);
    }

    Data data() {
      return memory.data().as(layout.inNewApi(), count);
    }

    byte[] message() {
      byte[] message = new byte[offsets.length];
      for (int i = 0; i < message.length; i++) {
        message[i] = before[offsets[i]];
      }
      return message;
    }

    void assertReceived(byte[] message, Object context) {
      byte[] expected = before.clone();
      for (int i = 0; i < message.length; i++) {
        expected[offsets[i]] = message[i];
      }
      memory.assertHolds(expected, context);
    }
  }

  @Scenario
  void sizesAndBounds() {
    Random random = new Random(SEED + api.rank());
    for (int round = 0; round < 500; round++) {
      Layout layout = Layout.random(random, 1);
      mpi.Datatype type = layout.inDialect();
      assertThat(
              List.of(
                  type.getSize(),
                  type.getLb(),
                  type.getExtent(),
                  type.getTrueLb(),
                  type.getTrueExtent()))
          .as("%s", layout)
          .isEqualTo(
              Stream.of(
                      layout.size(),
                      layout.lower(),
                      layout.extent(),
                      layout.low(),
                      layout.high() - layout.low())
                  .map(bytes -> bytes / layout.unit())
                  .toList());
      assertThat(List.of(layout.inNewApi().byteSize(), layout.inNewApi().byteExtent()))
          .as("%s", layout)
          .containsExactly((long) layout.size(), (long) layout.extent());
    }
  }

  @Scenario
  void packAndUnpack() {
    Random random = new Random(SEED + api.rank());
    for (int round = 0; round < 200; round++) {
      int count = random.nextInt(5);
      Layout layout = Layout.random(random, count);
      Placed from = Placed.of(api, layout, count, List.of(Memory.values()), random);
      Placed to = Placed.of(api, layout, count, Memory.WRITABLE, random);
      int end = 3 + count * layout.size();
      byte[] packed = new byte[end + 2];
      if (api.isDialect()) {
        assertThat(MPI.COMM_WORLD.packSize(count, layout.inDialect())).isEqualTo(end - 3);
        assertThat(MPI.COMM_WORLD.pack(from.memory.given(), count, layout.inDialect(), packed, 3))
            .isEqualTo(end);
        assertThat(MPI.COMM_WORLD.unpack(packed, 3, to.memory.given(), count, layout.inDialect()))
            .isEqualTo(end);
      } else {
        assertThat(from.data().packInto(Data.of(packed).from(3)).count()).isEqualTo(2);
        assertThat(to.data().unpackFrom(Data.of(packed).from(3)).count()).isEqualTo(2);
      }
      assertThat(Arrays.copyOfRange(packed, 3, end)).as("%s", layout).isEqualTo(from.message());
      to.assertReceived(from.message(), layout);
    }
  }

  /** The receiver has the same type, plain bytes, or bytes with gaps, and room to spare. */
  @Scenario
  void messagesOfEverySize() {
    int previous = (api.rank() + api.size() - 1) % api.size();
    for (int round = 0; round < 8 * BYTES.length; round++) {
      Placed sent = sentBy(api.rank(), round);
      Placed theirs = sentBy(previous, round);
      Random random = new Random(SEED - round);
      Layout layout =
          round % 4 < 2
              ? theirs.layout
              : round % 4 == 2 ? Layout.of(Type.BYTE) : bytesWithGaps(random);
      byte[] message = theirs.message();
      Placed received =
          Placed.of(
              api,
              layout,
              Math.ceilDiv(message.length, Math.max(1, layout.size())) + round % 2,
              Memory.WRITABLE,
              random);
      assertThat(exchange(sent, received, previous)).isEqualTo(message.length);
      received.assertReceived(message, theirs.layout + " as " + layout);
      sent.memory.assertHolds(sent.before, sent.layout);
    }
  }

  private Placed sentBy(int rank, int round) {
    Random random = new Random(SEED + 1000L * round + rank);
    Layout layout;
    do {
      layout = Layout.random(random, Integer.MAX_VALUE);
    } while (layout.size() * 8 < layout.extent());
    return Placed.of(
        api,
        layout,
        Math.ceilDiv(BYTES[round % BYTES.length], layout.size()),
        List.of(Memory.values()),
        random);
  }

  private static Layout bytesWithGaps(Random random) {
    return Layout.run(1 + random.nextInt(random.nextBoolean() ? 9 : 5_000), 1 + random.nextInt(9));
  }

  private long exchange(Placed sent, Placed received, int previous) {
    int next = (api.rank() + 1) % api.size();
    if (api instanceof NewApi newApi) {
      return newApi.world().sendRecv(sent.data(), next, 0, received.data(), previous, 0).byteSize();
    }
    return MPI.COMM_WORLD
        .sendRecv(
            sent.memory.given(),
            sent.count,
            sent.layout.inDialect(),
            next,
            0,
            received.memory.given(),
            received.count,
            received.layout.inDialect(),
            previous,
            0)
        .getCount(MPI.BYTE);
  }
}
