package dev.weft.mpi.object;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Blocks;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Collectives;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.core.Parcel;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Collectives of parcels within one group. Each is two of the core's: of the lengths, and then of
 * the bytes. An apology takes part like any parcel, and its sender throws when both are over.
 */
public final class ParcelCollectives {
  private static final TypeMap LENGTH = TypeMap.of(Element.LONG);
  private static final TypeMap CONTENT = TypeMap.of(Element.OBJECT);

  private ParcelCollectives() {}

  /** Returns the root's parcel. The other ranks pass null. */
  public static Parcel bcast(Context context, @Nullable Parcel own, int root) {
    context.checkInter(false);
    boolean isRoot = context.isRoot(root);
    long[] length = {isRoot ? Objects.requireNonNull(own).bytes().byteSize() : 0};
    try (Call call = context.begin()) {
      bind(isRoot ? call.input() : call.output(), length);
      Collectives.bcast(context, call, root);
    }
    MemorySegment bytes = isRoot ? Objects.requireNonNull(own).bytes() : room(context, length);
    try (Call call = context.begin()) {
      bind(isRoot ? call.input() : call.output(), bytes);
      Collectives.bcast(context, call, root);
    }
    if (isRoot) {
      Objects.requireNonNull(own).checkPacked();
    }
    return from(context, root, bytes);
  }

  /** Returns every rank's parcel at the root, and none at the others. */
  public static List<Parcel> gather(Context context, Parcel own, int root) {
    context.checkInter(false);
    boolean isRoot = context.isRoot(root);
    long[] lengths = new long[isRoot ? context.size() : 0];
    try (Call call = context.begin()) {
      bind(call.input(), lengthsOf(List.of(own)));
      if (isRoot) {
        bind(call.output(), lengths);
      }
      Collectives.gather(context, call, root);
    }
    MemorySegment all = room(context, lengths);
    try (Call call = context.begin()) {
      bind(call.input(), own.bytes());
      if (isRoot) {
        bind(call.output(), all, lengths);
      }
      Collectives.gatherv(context, call, root);
    }
    own.checkPacked();
    return split(context, all, lengths);
  }

  /** Returns every rank's parcel. */
  public static List<Parcel> allGather(Context context, Parcel own) {
    context.checkInter(false);
    long[] lengths = new long[context.size()];
    try (Call call = context.begin()) {
      bind(call.input(), lengthsOf(List.of(own)));
      bind(call.output(), lengths);
      Collectives.allGather(context, call);
    }
    MemorySegment all = room(context, lengths);
    try (Call call = context.begin()) {
      bind(call.input(), own.bytes());
      bind(call.output(), all, lengths);
      Collectives.allGatherv(context, call);
    }
    own.checkPacked();
    return split(context, all, lengths);
  }

  /** Returns this rank's parcel. The root passes one for each rank, and the others none. */
  public static Parcel scatter(Context context, List<Parcel> parcels, int root) {
    context.checkInter(false);
    boolean isRoot = context.isRoot(root);
    long[] lengths = lengthsOf(parcels);
    MemorySegment all = join(context, parcels);
    long[] length = new long[1];
    try (Call call = context.begin()) {
      if (isRoot) {
        bind(call.input(), lengths);
      }
      bind(call.output(), length);
      Collectives.scatter(context, call, root);
    }
    MemorySegment bytes = room(context, length);
    try (Call call = context.begin()) {
      if (isRoot) {
        bind(call.input(), all, lengths);
      }
      bind(call.output(), bytes);
      Collectives.scatterv(context, call, root);
    }
    parcels.forEach(Parcel::checkPacked);
    return from(context, root, bytes);
  }

  /** Gives each rank its parcel of the list, and returns the one from each. */
  public static List<Parcel> allToAll(Context context, List<Parcel> parcels) {
    context.checkInter(false);
    long[] sentLengths = lengthsOf(parcels);
    MemorySegment sent = join(context, parcels);
    long[] lengths = new long[context.size()];
    try (Call call = context.begin()) {
      bind(call.input(), sentLengths);
      bind(call.output(), lengths);
      Collectives.allToAll(context, call);
    }
    MemorySegment all = room(context, lengths);
    try (Call call = context.begin()) {
      bind(call.input(), sent, sentLengths);
      bind(call.output(), all, lengths);
      Collectives.allToAllv(context, call);
    }
    parcels.forEach(Parcel::checkPacked);
    return split(context, all, lengths);
  }

  private static void bind(Operand operand, long[] lengths) {
    operand.bind(lengths, 0, lengths.length, LENGTH);
  }

  private static void bind(Operand operand, MemorySegment bytes) {
    operand.bind(bytes, 0, bytes.byteSize(), CONTENT);
  }

  private static void bind(Operand operand, MemorySegment all, long[] lengths) {
    Blocks blocks = operand.blocks();
    long offset = 0;
    for (long length : lengths) {
      blocks.add(offset, 1, length, CONTENT);
      offset += length;
    }
    blocks.bind(all);
  }

  private static long[] lengthsOf(List<Parcel> parcels) {
    return parcels.stream().mapToLong(parcel -> parcel.bytes().byteSize()).toArray();
  }

  private static MemorySegment room(Context context, long[] lengths) {
    long total = LongStream.of(lengths).sum();
    MemorySegment room = total < 0 ? null : Parcel.allocate(total);
    if (room == null) {
      throw context
          .local()
          .errors()
          .of(
              ErrorClass.MEMORY,
              "needs "
                  + Element.BYTE.count(total)
                  + " in one piece for its objects, but the heap has no room for them");
    }
    return room;
  }

  private static MemorySegment join(Context context, List<Parcel> parcels) {
    MemorySegment all = room(context, lengthsOf(parcels));
    long offset = 0;
    for (Parcel parcel : parcels) {
      MemorySegment.copy(parcel.bytes(), 0, all, offset, parcel.bytes().byteSize());
      offset += parcel.bytes().byteSize();
    }
    return all;
  }

  private static List<Parcel> split(Context context, MemorySegment all, long[] lengths) {
    List<Parcel> parcels = new ArrayList<>(lengths.length);
    long offset = 0;
    for (long length : lengths) {
      parcels.add(from(context, parcels.size(), all.asSlice(offset, length)));
      offset += length;
    }
    return parcels;
  }

  private static Parcel from(Context context, int rank, MemorySegment bytes) {
    return new Parcel(bytes, 1, context.describe(rank), null);
  }
}
