package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.object.Packer;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The four arguments that make a buffer, for calls that keep it or copy it. */
@Face
record MpjRegion(@Nullable Object array, int offset, int count, Datatype type) {
  MpjRegion {
    Datatype.checked(type).check(array, offset);
    if (count < 0) {
      throw MpjJob.raise(ErrorClass.COUNT, "needs a count of at least 0, but was given " + count);
    }
  }

  /** So many items, which start some items into this region's array. */
  MpjRegion part(long start, int items) {
    long from = offset + start * type.Extent();
    return new MpjRegion(
        array, Math.clamp(from, Integer.MIN_VALUE, Integer.MAX_VALUE), items, type);
  }

  /** A region like this one for each rank, one after another. */
  List<MpjRegion> blocks(int ranks) {
    return IntStream.range(0, ranks).mapToObj(i -> part((long) i * count, count)).toList();
  }

  static List<MpjRegion> blocks(
      @Nullable Object array, int offset, int[] counts, int[] displs, Datatype type, int ranks) {
    MpjRegion start = new MpjRegion(array, offset, 0, type);
    return IntStream.range(0, ranks).mapToObj(i -> start.part(displs[i], counts[i])).toList();
  }

  /** The same items at the start of a new array of the same class. */
  MpjRegion blank() {
    if (type.map.trueLowerBound() < 0 || type.Extent() < 0) {
      throw MpjJob.raise(
          ErrorClass.TYPE, "cannot give a function a datatype with negative displacements");
    }
    long last = type.map.trueUpperBound() / type.map.element().bytes();
    long length = count == 0 ? 0 : (count - 1L) * type.Extent() + last;
    Class<?> component = array == null ? Object.class : array.getClass().getComponentType();
    return new MpjRegion(Array.newInstance(component, lengthOfArray(length)), 0, count, type);
  }

  /** Binds a call's input to a copy of its primitives. */
  void bindCopy(Call call) {
    type.bind(call.input(), array, offset, count);
    int length = lengthOfArray((long) count * type.Size());
    Object copy = Array.newInstance(type.base().javaType(), length);
    call.output().bind(copy, 0, length, TypeMap.of(type.base()));
    call.copy();
    call.input().bind(copy, 0, length, TypeMap.of(type.base()));
  }

  /** Stores the items of another region of this rank. */
  void copyFrom(MpjRegion other) {
    if (Datatype.isOfObjects(type)) {
      fill(other.objects(), "this rank itself");
      return;
    }
    Call call = Call.outsideSession();
    other.type.bind(call.input(), other.array, other.offset, other.count);
    type.bind(call.output(), array, offset, count);
    call.copy();
  }

  /** Its objects, in the order of a message. */
  @Nullable Object[] objects() {
    Object[] all = checkedObjects();
    return IntStream.of(indexes(count)).mapToObj(i -> all[i]).toArray();
  }

  /** Stores the objects of a message, or of the start of one. */
  void fill(@Nullable Object[] objects, String sender) {
    if (objects.length > (long) count * type.Size()) {
      throw MpjJob.raise(
          ErrorClass.TRUNCATED,
          "got %d objects from %s, but has room for %d"
              .formatted(objects.length, sender, count * type.Size()));
    }
    if (objects.length == 0) {
      return;
    }
    @Nullable Object[] all = checkedObjects();
    int[] indexes = indexes(Math.ceilDiv(objects.length, type.Size()));
    for (Object object : objects) {
      if (object != null && !all.getClass().getComponentType().isInstance(object)) {
        throw MpjJob.raise(
            ErrorClass.TYPE,
            "got a %s from %s, which does not go into a %s"
                .formatted(Packer.nameOf(object), sender, all.getClass().getTypeName()));
      }
    }
    for (int i = 0; i < objects.length; i++) {
      all[indexes[i]] = objects[i];
    }
  }

  private Object[] checkedObjects() {
    if (!Datatype.isOfObjects(type)) {
      throw MpjJob.raise(
          ErrorClass.TYPE, "needs MPI.OBJECT for both of its buffers or for neither");
    }
    return count == 0 ? new Object[0] : (Object[]) MpjJob.required(array, "an array of objects");
  }

  /** Where the objects of the first items lie. */
  private int[] indexes(int items) {
    if (items == 0 || type.Size() == 0) {
      return new int[0];
    }
    long last = (items - 1L) * type.Extent();
    long low = offset + Math.min(0, last) + type.map.trueLowerBound() / Integer.BYTES;
    long high = offset + Math.max(0, last) + type.map.trueUpperBound() / Integer.BYTES;
    int length = checkedObjects().length;
    if (low < 0 || high > length) {
      throw MpjJob.raise(
          ErrorClass.BUFFER,
          "reaches from index %d to %d, but the array holds %d".formatted(low, high - 1, length));
    }
    int[] reached = IntStream.range((int) low, (int) high).toArray();
    if (type.map.isDense()) {
      return reached;
    }
    int[] picked = new int[lengthOfArray((long) items * type.Size())];
    Call call = Call.outsideSession();
    call.input().bind(reached, (offset - low) * Integer.BYTES, items, type.map);
    call.output().bind(picked, 0, picked.length, TypeMap.of(Element.INT));
    call.copy();
    return picked;
  }

  private static int lengthOfArray(long length) {
    if (length > Integer.MAX_VALUE) {
      throw MpjJob.raise(
          ErrorClass.COUNT, "was given " + length + " elements, more than any array");
    }
    return (int) length;
  }
}
