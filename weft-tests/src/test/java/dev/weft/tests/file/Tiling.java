package dev.weft.tests.file;

import dev.weft.mpi.Datatype;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A random way to share a file out, as each rank's filetype and, worked out apart from it, the
 * slots of a tile that are the rank's. No two ranks have the same slot, and some may be nobody's.
 *
 * @param slots the etypes in a tile
 */
record Tiling(int slots, List<Datatype> filetypes, List<int[]> owned) {
  static Tiling random(Random random, Datatype etype, int ranks) {
    int shares = ranks + random.nextInt(2);
    return switch (random.nextInt(4)) {
      case 0 -> cyclic(etype, ranks, shares, 1 + random.nextInt(3));
      case 1 ->
          cyclic(etype, ranks, shares, 1 + random.nextInt(random.nextBoolean() ? 300 : 40_000));
      case 2 -> columns(etype, ranks, shares, 1 + random.nextInt(5), 1 + random.nextInt(9));
      default -> scattered(etype, ranks, random.ints(1 + random.nextInt(60), 0, shares).toArray());
    };
  }

  /** Which etype of the file, counted from the displacement, a rank sees at an index. */
  long slotOf(int rank, long index) {
    int[] own = owned.get(rank);
    return index / own.length * slots + own[(int) (index % own.length)];
  }

  private static Tiling cyclic(Datatype etype, int ranks, int shares, int block) {
    return of(
        etype,
        ranks,
        shares * block,
        slot -> slot / block,
        rank -> etype.indexed(new long[] {block}, new long[] {(long) rank * block}));
  }

  private static Tiling columns(Datatype etype, int ranks, int shares, int rows, int width) {
    return of(
        etype,
        ranks,
        rows * shares * width,
        slot -> slot / width % shares,
        rank ->
            etype.subarray(
                new long[] {rows, (long) shares * width},
                new long[] {rows, width},
                new long[] {0, (long) rank * width}));
  }

  private static Tiling scattered(Datatype etype, int ranks, int[] owners) {
    return of(
        etype,
        ranks,
        owners.length,
        slot -> owners[slot],
        rank -> {
          long[] own =
              IntStream.range(0, owners.length)
                  .filter(i -> owners[i] == rank)
                  .asLongStream()
                  .toArray();
          return etype.indexed(LongStream.of(own).map(_ -> 1).toArray(), own);
        });
  }

  private static Tiling of(
      Datatype etype, int ranks, int slots, IntUnaryOperator owner, IntFunction<Datatype> picker) {
    return new Tiling(
        slots,
        IntStream.range(0, ranks)
            .mapToObj(rank -> picker.apply(rank).resized(slots * etype.byteExtent()))
            .toList(),
        IntStream.range(0, ranks)
            .mapToObj(rank -> IntStream.range(0, slots).filter(i -> owner.applyAsInt(i) == rank))
            .map(IntStream::toArray)
            .toList());
  }
}
