package dev.weft.tests.model;

import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.tests.ranks.Api;
import dev.weft.tests.ranks.Block;
import dev.weft.tests.ranks.Memory;
import dev.weft.tests.ranks.Type;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * One buffer of a collective: blocks at their places in some memory, with junk around and between
 * them. An element is a primitive followed by a gap, so that it takes {@code spread} places.
 */
final class Side {
  final int[] counts;

  /** In primitives. */
  final int[] starts;

  final int[] spreads;
  final Block memory;
  private final Type type;
  private final byte[] junk;

  /** The memory holds junk, apart from those of the blocks that are not null. */
  Side(
      Api api,
      Type type,
      Memory kind,
      Collective.Holds holds,
      int spread,
      int[] counts,
      List<byte[]> blocks,
      Random random) {
    this.type = type;
    this.counts = counts;
    starts = new int[counts.length];
    spreads = new int[counts.length];
    List<Integer> order = new ArrayList<>(IntStream.range(0, counts.length).boxed().toList());
    boolean anywhere = holds == Collective.Holds.VARYING || holds == Collective.Holds.MIXED;
    if (anywhere && random.nextInt(4) > 0) {
      Collections.shuffle(order, random);
    }
    int end = 0;
    for (int block : order) {
      spreads[block] = holds == Collective.Holds.MIXED ? 1 + random.nextInt(3) : spread;
      starts[block] = end + (anywhere ? spread * random.nextInt(2) : 0);
      end = starts[block] + counts[block] * spreads[block];
    }
    junk = type.random(random.nextLong(), end + spread);
    memory = kind.holding(api, type, image(blocks));
  }

  /** The count of equal blocks. */
  int count() {
    return counts.length == 0 ? 0 : counts[0];
  }

  private int spread() {
    return spreads.length == 0 ? 1 : spreads[0];
  }

  /** All the memory, when it holds those of the blocks that are not null. */
  byte[] image(List<byte[]> blocks) {
    return over(junk, blocks);
  }

  byte[] over(byte[] background, List<byte[]> blocks) {
    byte[] image = background.clone();
    for (int block = 0; block < blocks.size(); block++) {
      byte[] values = blocks.get(block);
      int step = spreads[block] * type.bytes;
      for (int i = 0; values != null && i < values.length; i++) {
        image[starts[block] * type.bytes + i / type.bytes * step + i % type.bytes] = values[i];
      }
    }
    return image;
  }

  // As the new API takes it.

  Data all() {
    return memory.data().as(inNewApi(spread()), IntStream.of(counts).sum());
  }

  List<Data> blocks() {
    Data whole = memory.data();
    return IntStream.range(0, counts.length)
        .mapToObj(i -> whole.from(starts[i]).as(inNewApi(spreads[i]), counts[i]))
        .toList();
  }

  private Datatype inNewApi(int spread) {
    return spread == 1 ? type.inNewApi() : type.inNewApi().resized((long) spread * type.bytes);
  }

  // As the dialect takes it.

  Object given() {
    return memory.given();
  }

  Buffer buffer() {
    return (Buffer) given();
  }

  mpi.Datatype type() {
    return inDialect(spread());
  }

  mpi.Datatype[] types() {
    return IntStream.of(spreads).mapToObj(this::inDialect).toArray(mpi.Datatype[]::new);
  }

  int[] displacements() {
    return IntStream.of(starts).map(start -> start / spread()).toArray();
  }

  int[] byteOffsets() {
    return IntStream.of(starts).map(start -> start * type.bytes).toArray();
  }

  private mpi.Datatype inDialect(int spread) {
    return spread == 1
        ? type.inDialect()
        : mpi.Datatype.createResized(type.inDialect(), 0, spread * type.bytes);
  }
}
