package dev.weft.tests.window;

import dev.weft.mpi.Datatype;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A random datatype of ints, and the index of each of its ints worked out the plain way. */
@SuppressWarnings("ArrayRecordComponent") // Layouts are never compared.
record Layout(Datatype type, int[] indexes, int extent) {
  static final Layout INT = new Layout(Datatype.INT, new int[] {0}, 1);

  /** No int comes twice, and they need not be in order. */
  static Layout random(Random random, int depth) {
    if (depth == 0) {
      return INT;
    }
    Layout inner = random(random, depth - 1);
    int blocks = 1 + random.nextInt(4);
    int length = 1 + random.nextInt(3);
    int gap = random.nextInt(3);
    return switch (random.nextInt(3)) {
      case 0 -> inner.vector(blocks, length, length + gap);
      case 1 -> {
        List<Integer> starts = new ArrayList<>();
        for (int block = 0; block < blocks; block++) {
          starts.add(block * (length + gap));
        }
        Collections.shuffle(starts, random);
        long[] lengths = new long[blocks];
        Arrays.fill(lengths, length);
        yield inner.blocks(
            inner.type.indexed(lengths, starts.stream().mapToLong(it -> it).toArray()),
            starts.stream().mapToInt(it -> it).toArray(),
            length);
      }
      default ->
          new Layout(
              inner.type.resized((inner.extent + gap) * 4L), inner.indexes, inner.extent + gap);
    };
  }

  Layout vector(int blocks, int length, int stride) {
    return blocks(
        type.vector(blocks, length, stride),
        IntStream.range(0, blocks).map(block -> block * stride).toArray(),
        length);
  }

  /** The indexes of so many elements. */
  int[] times(int count) {
    return at(IntStream.range(0, count));
  }

  private Layout blocks(Datatype whole, int[] starts, int length) {
    return new Layout(
        whole,
        at(IntStream.of(starts).flatMap(start -> IntStream.range(start, start + length))),
        (IntStream.of(starts).max().orElseThrow() + length) * extent);
  }

  private int[] at(IntStream elements) {
    return elements
        .flatMap(element -> IntStream.of(indexes).map(index -> element * extent + index))
        .toArray();
  }
}
