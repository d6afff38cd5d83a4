package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Blocks;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import dev.weft.mpi.type.TypeMaps;
import java.lang.reflect.Array;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which elements of an array make up one item of a message. All of them are of one base type, and
 * every size, stride, displacement and bound counts elements of that type. A datatype never
 * changes.
 */
@Face
public final class Datatype {
  /** Null if it has no data of any type. */
  private final @Nullable Element base;

  /** For objects, this picks their indexes out of an array of ints. */
  final TypeMap map;

  private final Class<?> arrayClass;
  private final int unitBytes;
  private final int size;
  private final MpjBounds bounds;

  private Datatype(@Nullable Element base, TypeMap data, MpjBounds bounds) {
    this.base = base;
    this.bounds = bounds;
    unitBytes = bytesOf(base);
    arrayClass = base == null ? Void.class : base.javaType().arrayType();
    long elements = data.size() / unitBytes;
    if (elements > Integer.MAX_VALUE || !bounds.fitInts()) {
      throw MpjJob.raise(ErrorClass.COUNT, "would make a type that is larger than any array");
    }
    size = (int) elements;
    long low = bounds.lower() * unitBytes;
    long extent = bounds.extent() * unitBytes;
    map =
        data.lowerBound() == low && data.extent() == extent
            ? data
            : TypeMaps.resized(data, low, extent);
  }

  static Datatype basic(Element base) {
    return new Datatype(base, TypeMap.of(unitOf(base)), MpjBounds.ONE_ELEMENT);
  }

  static Datatype marker(boolean isLower, boolean isUpper) {
    return new Datatype(
        null, TypeMaps.contiguous(0, TypeMap.of(Element.BYTE)), MpjBounds.marker(isLower, isUpper));
  }

  private static Element unitOf(Element base) {
    return base == Element.OBJECT ? Element.INT : base;
  }

  private static int bytesOf(@Nullable Element base) {
    return base == null ? 1 : unitOf(base).bytes();
  }

  /** So many items, one after another. */
  public static Datatype Contiguous(int count, Datatype oldtype) throws MPIException {
    return checked(oldtype).repeated(count, oldtype.Extent());
  }

  /** Blocks of items whose starts are {@code stride} items apart. */
  public static Datatype Vector(int count, int blocklength, int stride, Datatype oldtype)
      throws MPIException {
    return Contiguous(blocklength, oldtype).repeated(count, (long) stride * oldtype.Extent());
  }

  /** Blocks of items whose starts are {@code stride} elements apart. */
  public static Datatype Hvector(int count, int blocklength, int stride, Datatype oldtype)
      throws MPIException {
    return Contiguous(blocklength, oldtype).repeated(count, stride);
  }

  /** Blocks of items, at displacements that count items. */
  public static Datatype Indexed(int[] blocklengths, int[] displacements, Datatype oldtype)
      throws MPIException {
    return sequence(blocklengths, displacements, checked(oldtype).Extent(), _ -> oldtype);
  }

  /** Blocks of items, at displacements that count elements. */
  public static Datatype Hindexed(int[] blocklengths, int[] displacements, Datatype oldtype)
      throws MPIException {
    return sequence(blocklengths, displacements, 1, _ -> oldtype);
  }

  /**
   * Blocks of different datatypes with one base type, at displacements that count elements. {@link
   * MPI#LB} and {@link MPI#UB} may be among them.
   */
  public static Datatype Struct(int[] blocklengths, int[] displacements, Datatype[] types)
      throws MPIException {
    int blocks = MpjJob.required(blocklengths, "block lengths").length;
    if (MpjJob.required(types, "datatypes").length < blocks) {
      throw MpjJob.raise(
          ErrorClass.ARGUMENT, "needs " + blocks + " datatypes, but was given " + types.length);
    }
    return sequence(blocklengths, displacements, 1, i -> types[i]);
  }

  private Datatype repeated(int count, long stride) {
    return MpjJob.guard(
        () ->
            new Datatype(
                base,
                TypeMaps.vector(count, 1, stride, unitBytes, map),
                bounds.repeated(0, count, stride)));
  }

  private static Datatype sequence(
      int[] lengths, int[] displacements, long unit, IntFunction<Datatype> types) {
    int blocks = MpjJob.required(lengths, "block lengths").length;
    MpjJob.required(displacements, blocks, "displacements");
    TypeMap[] maps = new TypeMap[blocks];
    MpjBounds bounds = MpjBounds.NONE;
    Element base = null;
    for (int i = 0; i < blocks; i++) {
      Datatype type = checked(types.apply(i));
      maps[i] = type.map;
      base = type.sharedWith(base);
      bounds = bounds.and(type.bounds.repeated(displacements[i] * unit, lengths[i], type.Extent()));
    }
    if (!bounds.fitInts()) {
      throw MpjJob.raise(ErrorClass.COUNT, "would make a type that is larger than any array");
    }
    long bytes = unit * bytesOf(base);
    long[] offsets = IntStream.of(displacements).mapToLong(it -> it * bytes).toArray();
    try {
      long[] counts = IntStream.of(lengths).asLongStream().toArray();
      return new Datatype(base, TypeMaps.struct(counts, offsets, maps), bounds);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  private @Nullable Element sharedWith(@Nullable Element other) {
    if (base != null && other != null && base != other) {
      throw MpjJob.raise(
          ErrorClass.TYPE,
          "needs datatypes of one base type, since an array has only one, but was given "
              + nameOf(other)
              + " and "
              + nameOf(base));
    }
    return base == null ? other : base;
  }

  /** How many elements one item has. */
  public int Size() throws MPIException {
    return size;
  }

  /** How many elements lie from the start of one item to the start of the next. */
  public int Extent() throws MPIException {
    return (int) bounds.extent();
  }

  /** The displacement at which an item starts. */
  public int Lb() throws MPIException {
    return (int) bounds.lower();
  }

  /** The displacement just after an item. */
  public int Ub() throws MPIException {
    return (int) bounds.upper();
  }

  /** Has nothing to do: a datatype can be used as soon as it is made. */
  public void Commit() throws MPIException {}

  /** Has nothing to do: the garbage collector takes a datatype that is no longer used. */
  public void free() {}

  static Datatype checked(@Nullable Datatype type) {
    return MpjJob.required(type, "a datatype");
  }

  static boolean isOfObjects(@Nullable Datatype type) {
    return checked(type).base == Element.OBJECT;
  }

  /** Refuses a datatype that stands for no data. */
  Element base() {
    if (base == null) {
      throw MpjJob.raise(
          ErrorClass.TYPE, "needs a datatype with data, which MPI.NULL, LB and UB are not");
    }
    return base;
  }

  /** Points an operand at so many items of an array of primitives. */
  void bind(Operand operand, @Nullable Object array, int offset, long count) {
    bind(operand, array, offset, count, 1);
  }

  void bind(Operand operand, @Nullable Object array, int offset, long count, int blocks) {
    checkPrimitives(array, offset);
    operand.bind(array, (long) offset * unitBytes, count, blocks, map);
  }

  /** Binds a block for each rank. Without displacements they follow one another. */
  void bindBlocks(
      Operand operand,
      @Nullable Object array,
      int offset,
      int[] counts,
      int @Nullable [] displacements,
      int ranks) {
    checkPrimitives(array, offset);
    Blocks blocks = operand.blocks();
    long next = 0;
    for (int i = 0; i < ranks; next += counts[i++]) {
      long item = displacements == null ? next : displacements[i];
      blocks.add(offset + item * Extent(), unitBytes, counts[i], map);
    }
    blocks.bind(array);
  }

  /** Binds what there is of so many items: a receive may ask for more than its array holds. */
  void bindRoom(Operand operand, @Nullable Object array, int offset, int count) {
    checkPrimitives(array, offset);
    int room = count;
    if (array != null && map.isDense()) {
      int left = Array.getLength(array) - offset;
      room = left < 0 || (long) count * size <= left ? count : left / size;
    }
    operand.bind(array, (long) offset * unitBytes, room, map);
  }

  private void checkPrimitives(@Nullable Object array, int offset) {
    if (array == null || array.getClass() != arrayClass || offset < 0 || base == Element.OBJECT) {
      check(array, offset);
      if (base == Element.OBJECT) {
        throw MpjJob.raise(ErrorClass.TYPE, "needs a datatype of primitives here, not MPI.OBJECT");
      }
    }
  }

  /** Refuses an array of another type. A null one is left for whatever needs its elements. */
  void check(@Nullable Object array, int offset) {
    boolean ofObjects = base() == Element.OBJECT;
    if (array != null
        && !(ofObjects ? array instanceof Object[] : array.getClass() == arrayClass)) {
      throw MpjJob.raise(
          ErrorClass.BUFFER,
          "needs "
              + (ofObjects ? "an array of objects" : "an array of " + base().keyword() + "s")
              + " for "
              + nameOf(base())
              + ", but was given "
              + array.getClass().getTypeName()
              + (array.getClass().getName().startsWith("[[")
                  ? ": pass one row, or its rows as MPI.OBJECT"
                  : ""));
    }
    if (offset < 0) {
      throw MpjJob.raise(
          ErrorClass.BUFFER, "needs an offset of at least 0, but was given " + offset);
    }
  }

  private static String nameOf(Element base) {
    return "MPI." + base.name();
  }
}
