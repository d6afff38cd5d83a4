package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Attributes;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import dev.weft.mpi.type.TypeMaps;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The type of the elements of a message. A buffer of another Java type is read as raw bytes. Sizes
 * and bounds are reported in the primitives that a type derives from, and in bytes if it derives
 * from a pair or a struct.
 */
@Face
public final class Datatype implements Freeable, Cloneable {
  /** Null if this type is, or is a pair that has not been used yet. */
  private @Nullable TypeMap map;

  /** The bytes in which sizes and bounds are reported. */
  private final int unit;

  private final Element base;
  private final boolean predefined;
  private final @Nullable Element pairValue;
  private final Attributes attributes = new Attributes();
  private volatile String name;

  private Datatype(
      String name,
      @Nullable TypeMap map,
      int unit,
      Element base,
      boolean predefined,
      @Nullable Element pairValue) {
    this.name = name;
    this.map = map;
    this.unit = unit;
    this.base = base;
    this.predefined = predefined;
    this.pairValue = pairValue;
  }

  static Datatype predefined(String name, @Nullable TypeMap map) {
    Element base = map == null ? Element.BYTE : map.element();
    return new Datatype(name, map, base.bytes(), base, /* predefined= */ true, null);
  }

  static Datatype predefined(String name, Element element) {
    return predefined(name, TypeMap.of(element));
  }

  /** A value and an int. It is worked out on first use, which spares most programs the time. */
  static Datatype pair(String name, Element value) {
    return new Datatype(
        name, null, 1, value == Element.INT ? value : Element.BYTE, /* predefined= */ true, value);
  }

  /** The map of an argument, which is checked. */
  static TypeMap map(@Nullable Datatype type) {
    TypeMap map = type == null ? null : type.map;
    return map != null ? map : missingMap(type);
  }

  private static TypeMap missingMap(@Nullable Datatype type) {
    if (type == null || type.pairValue == null) {
      String given =
          type == null ? "null" : type.predefined ? type.name : "one that has been freed";
      throw Lifecycle.errors().of(ErrorClass.TYPE, "needs a datatype, but was given " + given);
    }
    TypeMap pair = TypeMaps.aligned(List.of(TypeMap.of(type.pairValue), TypeMap.of(Element.INT)));
    type.map = pair;
    return pair;
  }

  /** The map of an argument, whose error goes to the world's handler. */
  static TypeMap checked(@Nullable Datatype type) {
    try {
      return map(type);
    } catch (MpiException failure) {
      throw Handler.ofWorld().handle(failure);
    }
  }

  static void bind(Operand operand, @Nullable Object buffer, int count, @Nullable Datatype type) {
    operand.bind(buffer, 0, count, map(type));
  }

  /** Binds one block of this count for each rank. */
  static void bindBlocks(
      Operand operand, @Nullable Object buffer, int count, int ranks, @Nullable Datatype type) {
    operand.bind(buffer, 0, count, ranks, map(type));
  }

  /**
   * The data in one element, counted in the type's primitive, or in bytes for pairs and structs.
   */
  public int getSize() throws MPIException {
    return inUnits(checked(this).size());
  }

  /** Where an element starts, in the units of {@link #getSize}. */
  public int getLb() throws MPIException {
    return inUnits(checked(this).lowerBound());
  }

  /** The distance from one element to the next, in the units of {@link #getSize}. */
  public int getExtent() throws MPIException {
    return inUnits(checked(this).extent());
  }

  /** Where the data starts, whatever bounds the type was given. */
  public int getTrueLb() throws MPIException {
    return inUnits(checked(this).trueLowerBound());
  }

  /** The span from an element's first datum to its last, in the units of {@link #getSize}. */
  public int getTrueExtent() throws MPIException {
    return inUnits(checked(this).trueUpperBound() - checked(this).trueLowerBound());
  }

  /** Whether this is the null handle, as it is once it has been freed. */
  public boolean isNull() {
    return map == null && pairValue == null;
  }

  /** Only checks the type, which is ready for use from the start. */
  public void commit() throws MPIException {
    checked(this);
  }

  /** Makes this type null. Operations that are under way, and types derived from it, go on. */
  @Override
  public void free() throws MPIException {
    checked(this);
    if (predefined) {
      throw Handler.ofWorld().raise(MPI.ERR_TYPE, "cannot free " + name + ", which is predefined");
    }
    map = null;
  }

  @Override
  public Datatype clone() {
    return dup();
  }

  /** Another handle for the same type. */
  public Datatype dup() throws MPIException {
    Datatype copy = derive(this, map -> map);
    copy.setName("Dup " + name);
    attributes.copyTo(copy.attributes);
    return copy;
  }

  /** So many elements in a row. */
  public static Datatype createContiguous(int count, Datatype oldType) throws MPIException {
    return derive(oldType, old -> TypeMaps.contiguous(count, old));
  }

  /** The stride is in elements. */
  public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    return derive(oldType, old -> TypeMaps.vector(count, blockLength, stride, old.extent(), old));
  }

  /** The stride is in bytes. */
  public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    return derive(oldType, old -> TypeMaps.vector(count, blockLength, stride, 1, old));
  }

  /** The displacements are in elements. */
  public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    return derive(
        oldType,
        old ->
            TypeMaps.indexed(
                longs(blockLengths, "block lengths"),
                longs(displacements, "displacements"),
                old.extent(),
                old));
  }

  /** The displacements are in bytes. */
  public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    return derive(
        oldType,
        old ->
            TypeMaps.indexed(
                longs(blockLengths, "block lengths"),
                longs(displacements, "displacements"),
                1,
                old));
  }

  /** The displacements are in bytes. */
  public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types)
      throws MPIException {
    long[] lengths = longs(blockLengths, "block lengths");
    long[] offsets = longs(displacements, "displacements");
    TypeMap[] maps =
        Stream.of(Handler.ofWorld().required(types, "types"))
            .limit(lengths.length)
            .map(Datatype::checked)
            .toArray(TypeMap[]::new);
    return derive(MPI.BYTE, _ -> TypeMaps.struct(lengths, offsets, maps));
  }

  /** The lower bound and the extent are in bytes. */
  public static Datatype createResized(Datatype oldType, int lb, int extent) throws MPIException {
    return derive(oldType, old -> TypeMaps.resized(old, lb, extent));
  }

  /** Names the type. */
  public void setName(String name) throws MPIException {
    checked(this);
    this.name = Handler.ofWorld().name(name);
  }

  /** The name that {@link #setName} gave, or else the default one. */
  public String getName() throws MPIException {
    return name;
  }

  /** A new key for attributes. */
  public static int createKeyval() throws MPIException {
    return Keyvals.OF_DATATYPES.create();
  }

  /** Gives up a key for attributes. */
  public static void freeKeyval(int keyval) throws MPIException {
    Keyvals.OF_DATATYPES.free(keyval);
  }

  /** Keeps this very object under a key. */
  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    checked(this);
    Keyvals.OF_DATATYPES.set(attributes, keyval, value, Handler.ofWorld());
  }

  /** Null if there is no value. */
  public @Nullable Object getAttr(int keyval) throws MPIException {
    checked(this);
    return Keyvals.OF_DATATYPES.get(attributes, keyval, Handler.ofWorld());
  }

  /** Removes the attribute that has this key. */
  public void deleteAttr(int keyval) throws MPIException {
    setAttr(keyval, null);
  }

  boolean isPredefined() {
    return predefined;
  }

  /** The primitive of the arrays in which a user's function gets elements of this type. */
  Element arrayElement() {
    return base;
  }

  private int inUnits(long bytes) {
    long units = bytes / unit;
    return (int) units == units ? (int) units : MPI.UNDEFINED;
  }

  private static Datatype derive(Datatype oldType, UnaryOperator<TypeMap> constructor) {
    TypeMap old = checked(oldType);
    return new Datatype(
        "",
        Handler.ofWorld().guard(() -> constructor.apply(old)),
        oldType.unit,
        oldType.base,
        /* predefined= */ false,
        null);
  }

  private static long[] longs(int @Nullable [] ints, String what) {
    return IntStream.of(Handler.ofWorld().required(ints, what)).asLongStream().toArray();
  }
}
