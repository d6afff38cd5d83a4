package dev.weft.tests.model;

import dev.weft.mpi.Datatype;
import dev.weft.tests.ranks.Type;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A random datatype, built in both APIs, beside the list of primitives and the bounds that the MPI
 * standard gives it.
 *
 * @param unit the bytes in which the dialect reports its sizes
 * @param resized whether its bounds were set, and so outrank those of mere data
 */
record Layout(
    List<Primitive> primitives,
    int lower,
    int upper,
    boolean resized,
    int unit,
    Datatype inNewApi,
    mpi.Datatype inDialect,
    String text) {
  record Primitive(int offset, int bytes) {}

  /** So many elements of a type, at an offset in bytes. */
  private record Part(int offset, int count, Layout type) {}

  static Layout of(Type type) {
    return new Layout(
        List.of(new Primitive(0, type.bytes)),
        0,
        type.bytes,
        false,
        type.bytes,
        type.inNewApi(),
        type.inDialect(),
        type.name());
  }

  /** So many bytes, and then a gap. */
  static Layout run(int length, int gap) {
    Layout one = of(Type.BYTE);
    return one.assemble(
            List.of(new Part(0, length, one)),
            one.inNewApi.contiguous(length),
            mpi.Datatype.createContiguous(length, one.inDialect),
            "contiguous")
        .resize(length + gap);
  }

  /** One that stays above its origin, and whose elements do not overlap, so that it can receive. */
  static Layout random(Random random, int count) {
    while (true) {
      Layout layout = random(random, 1 + random.nextInt(3), anyNumber(random));
      int[] bytes = layout.bytes(Math.clamp(count, 1, 40));
      if (layout.extent() > 0
          && layout.extent() < 600
          && IntStream.of(bytes).allMatch(at -> at >= 0)
          && IntStream.of(bytes).distinct().count() == bytes.length
          && (count <= 40 || layout.high() - layout.low() <= 39 * layout.extent())) {
        return layout;
      }
    }
  }

  private static Layout random(Random random, int depth, Type base) {
    if (depth == 0) {
      return of(base);
    }
    Layout old = random(random, depth - 1, base);
    int count = random.nextInt(12) == 0 ? 0 : 1 + random.nextInt(4);
    int length = 1 + random.nextInt(3);
    int[] lengths = random.ints(count, 0, 4).toArray();
    int[] places = random.ints(count, -1, 12).toArray();
    return switch (random.nextInt(8)) {
      case 0 ->
          old.assemble(
              List.of(new Part(0, count, old)),
              old.inNewApi.contiguous(count),
              mpi.Datatype.createContiguous(count, old.inDialect),
              "contiguous");
      case 1 -> {
        int stride = random.nextInt(-4, 7);
        yield old.assemble(
            parts(count, i -> new Part(i * stride * old.extent(), length, old)),
            old.inNewApi.vector(count, length, stride),
            mpi.Datatype.createVector(count, length, stride, old.inDialect),
            "vector");
      }
      case 2 -> {
        int stride = length * old.extent() + random.nextInt(9);
        List<Part> parts = parts(count, i -> new Part(i * stride, length, old));
        yield old.assemble(
            parts,
            struct(parts),
            mpi.Datatype.createHVector(count, length, stride, old.inDialect),
            "hvector");
      }
      case 3 ->
          old.assemble(
              parts(count, i -> new Part(places[i] * old.extent(), lengths[i], old)),
              old.inNewApi.indexed(longs(lengths), longs(places)),
              mpi.Datatype.createIndexed(lengths, places, old.inDialect),
              "indexed");
      case 4 -> {
        int[] offsets = random.ints(count, 0, 100).toArray();
        List<Part> parts = parts(count, i -> new Part(offsets[i], lengths[i], old));
        yield old.assemble(
            parts,
            struct(parts),
            mpi.Datatype.createHIndexed(lengths, offsets, old.inDialect),
            "hindexed");
      }
      case 5 -> {
        List<Part> parts =
            parts(
                count,
                i ->
                    new Part(
                        random.nextInt(120),
                        lengths[i],
                        i == 0
                            ? old
                            : random(
                                random,
                                random.nextInt(depth),
                                i == 1 ? Type.BYTE : anyNumber(random))));
        yield of(Type.BYTE)
            .assemble(
                parts,
                struct(parts),
                mpi.Datatype.createStruct(
                    lengths,
                    parts.stream().mapToInt(Part::offset).toArray(),
                    parts.stream().map(part -> part.type.inDialect).toArray(mpi.Datatype[]::new)),
                "struct");
      }
      case 6 ->
          old.resize(
              random.nextBoolean() ? base.bytes : Math.abs(old.extent()) + random.nextInt(10));
      default -> {
        int start = random.nextInt(2);
        int width = length + 2;
        int[] rows = IntStream.range(0, count).map(i -> (i + 1) * width + start).toArray();
        int[] rowLengths = IntStream.range(0, count).map(_ -> length).toArray();
        Layout box =
            old.assemble(
                parts(count, i -> new Part(rows[i] * old.extent(), length, old)),
                null,
                mpi.Datatype.createIndexed(rowLengths, rows, old.inDialect),
                "subarray");
        yield box.resize(
            (count + 1) * width * old.extent(),
            old.inNewApi.subarray(
                new long[] {count + 1, width}, new long[] {count, length}, new long[] {1, start}));
      }
    };
  }

  int size() {
    return primitives.stream().mapToInt(Primitive::bytes).sum();
  }

  int extent() {
    return upper - lower;
  }

  int low() {
    return primitives.stream().mapToInt(Primitive::offset).min().orElse(0);
  }

  int high() {
    return primitives.stream().mapToInt(it -> it.offset + it.bytes).max().orElse(0);
  }

  /** The offset of each byte of a message of so many elements. */
  int[] bytes(int count) {
    int[] one =
        primitives.stream()
            .flatMapToInt(it -> IntStream.range(it.offset, it.offset + it.bytes))
            .toArray();
    return IntStream.range(0, count * one.length)
        .map(i -> i / one.length * extent() + one[i % one.length])
        .toArray();
  }

  @Override
  public String toString() {
    return text;
  }

  private Layout resize(int extent) {
    return resize(extent, inNewApi.resized(extent));
  }

  private Layout resize(int extent, Datatype same) {
    return new Layout(
        primitives,
        0,
        extent,
        true,
        unit,
        same,
        mpi.Datatype.createResized(inDialect, 0, extent),
        "resized(" + extent + ", " + text + ")");
  }

  private Layout assemble(
      List<Part> parts, Datatype inNewApi, mpi.Datatype inDialect, String name) {
    boolean resized = parts.stream().anyMatch(part -> part.count > 0 && part.type.resized);
    List<Primitive> all = new ArrayList<>();
    IntSummaryStatistics lowers = new IntSummaryStatistics();
    IntSummaryStatistics uppers = new IntSummaryStatistics();
    for (Part part : parts) {
      for (int i = 0; i < part.count; i++) {
        int origin = part.offset + i * part.type.extent();
        part.type.primitives.forEach(it -> all.add(new Primitive(origin + it.offset, it.bytes)));
        if (resized ? part.type.resized : !part.type.primitives.isEmpty()) {
          lowers.accept(origin + part.type.lower);
          uppers.accept(origin + part.type.upper);
        }
      }
    }
    int lower = lowers.getCount() == 0 ? 0 : lowers.getMin();
    int extent = lowers.getCount() == 0 ? 0 : uppers.getMax() - lower;
    int alignment = resized ? 1 : all.stream().mapToInt(Primitive::bytes).max().orElse(1);
    return new Layout(
        all,
        lower,
        lower + Math.ceilDiv(extent, alignment) * alignment,
        resized,
        unit,
        inNewApi,
        inDialect,
        name + parts);
  }

  private static Type anyNumber(Random random) {
    List<Type> numbers =
        List.of(Type.CHAR, Type.SHORT, Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE);
    return numbers.get(random.nextInt(numbers.size()));
  }

  private static List<Part> parts(int count, IntFunction<Part> part) {
    return IntStream.range(0, count).mapToObj(part).toList();
  }

  private static Datatype struct(List<Part> parts) {
    return Datatype.struct(
        parts.stream()
            .map(part -> new Datatype.Field(part.offset, part.count, part.type.inNewApi))
            .toArray(Datatype.Field[]::new));
  }

  private static long[] longs(int[] ints) {
    return IntStream.of(ints).asLongStream().toArray();
  }
}
