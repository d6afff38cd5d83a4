package dev.weft.mpi;

import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import dev.weft.mpi.type.TypeMaps;
import java.lang.foreign.MemoryLayout;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The type of the elements of {@link Data}. Arrays and typed buffers bring their own. A derived
 * type picks primitives out of memory, and a message holds those alone, so its two ends need agree
 * only on the primitives and their order. Types are immutable, and need no session. Each is equal
 * only to itself.
 *
 * {@snippet :
 * Datatype column = Datatype.DOUBLE.vector(height, 1, width);
 * world.send(Data.of(grid).from(x).as(column, 1), east, TAG);
 * }
 */
public sealed class Datatype permits RecordType {
  /** Signed bytes. Any message may be received as bytes, and bytes as any type. */
  public static final Datatype BYTE = new Datatype(TypeMap.of(Element.BYTE));

  /** One byte each: 0 or 1. */
  public static final Datatype BOOLEAN = new Datatype(TypeMap.of(Element.BOOLEAN));

  /** Java's {@code char}. */
  public static final Datatype CHAR = new Datatype(TypeMap.of(Element.CHAR));

  /** Java's {@code short}. */
  public static final Datatype SHORT = new Datatype(TypeMap.of(Element.SHORT));

  /** Java's {@code int}. */
  public static final Datatype INT = new Datatype(TypeMap.of(Element.INT));

  /** Java's {@code long}. */
  public static final Datatype LONG = new Datatype(TypeMap.of(Element.LONG));

  /** Java's {@code float}. */
  public static final Datatype FLOAT = new Datatype(TypeMap.of(Element.FLOAT));

  /** Java's {@code double}. */
  public static final Datatype DOUBLE = new Datatype(TypeMap.of(Element.DOUBLE));

  /** So many elements of a type, at an offset in bytes within a {@link #struct}. */
  public record Field(long byteOffset, long count, Datatype type) {}

  final TypeMap map;

  /** The primitive, record, struct or layout of which this is an arrangement, or else itself. */
  private final Datatype base;

  Datatype(TypeMap map) {
    this(map, null);
  }

  private Datatype(TypeMap map, @Nullable Datatype base) {
    this.map = map;
    this.base = base == null ? this : base;
  }

  /** The type of a record whose components are primitives or such records. */
  public static <R extends Record> RecordType<R> of(Class<R> recordClass) {
    return RecordType.forClass(Arguments.required(recordClass, ErrorClass.TYPE, "a record class"));
  }

  /**
   * The values of a layout, without its padding. They must be in the machine's byte order, and the
   * layout may have no union and no address.
   */
  public static Datatype of(MemoryLayout layout) {
    return new Datatype(Layouts.toMap(Arguments.required(layout, ErrorClass.TYPE, "a layout")));
  }

  /**
   * Fields of any types, in this order in a message. The extent is padded as a C struct's is. But
   * as in MPI, if some fields are {@link #resized}, subarrays or unaligned layouts, it spans only
   * those, so resize such a struct yourself.
   */
  public static Datatype struct(Field... fields) {
    List<Field> all = Arguments.listOf(fields, ErrorClass.TYPE, "a field");
    return new Datatype(
        TypeMaps.struct(
            all.stream().mapToLong(Field::count).toArray(),
            all.stream().mapToLong(Field::byteOffset).toArray(),
            all.stream().map(field -> mapOf(field.type)).toArray(TypeMap[]::new)));
  }

  /** So many elements in a row. */
  public final Datatype contiguous(long count) {
    return new Datatype(TypeMaps.contiguous(count, map), base);
  }

  /** So many blocks of elements, whose starts are {@code stride} elements apart. */
  public final Datatype vector(long count, long blockLength, long stride) {
    return new Datatype(TypeMaps.vector(count, blockLength, stride, map.extent(), map), base);
  }

  /** Blocks of elements, each with its length and the index at which it starts. */
  public final Datatype indexed(long[] blockLengths, long[] indexes) {
    if (Arguments.required(blockLengths, "block lengths").length
        != Arguments.required(indexes, "indexes").length) {
      throw Arguments.refusal(
          ErrorClass.ARGUMENT,
          "needs as many indexes as block lengths, but was given "
              + indexes.length
              + " and "
              + blockLengths.length);
    }
    return new Datatype(TypeMaps.indexed(blockLengths, indexes, map.extent(), map), base);
  }

  /**
   * A box within an array of several dimensions that is stored flat, with the last index varying
   * fastest. Its origin and extent are those of the whole array.
   */
  public final Datatype subarray(long[] sizes, long[] subsizes, long[] starts) {
    return new Datatype(
        TypeMaps.subarray(
            Arguments.required(sizes, "sizes"),
            Arguments.required(subsizes, "subsizes"),
            Arguments.required(starts, "starts"),
            map),
        base);
  }

  /**
   * The same primitives, with each element starting so many bytes after the one before. A column
   * that is resized to one entry is followed by the next column.
   */
  public final Datatype resized(long byteExtent) {
    return new Datatype(TypeMaps.resized(map, 0, byteExtent), base);
  }

  /** The bytes that one element takes in a message. */
  public final long byteSize() {
    return map.size();
  }

  /** The bytes from the start of one element in memory to the start of the next. */
  public final long byteExtent() {
    return map.extent();
  }

  @Override
  public String toString() {
    return map.toString();
  }

  /** The map of an argument, which is checked. */
  static TypeMap mapOf(@Nullable Datatype type) {
    return Arguments.required(type, ErrorClass.TYPE, "a datatype").map;
  }

  /** The type of a Java primitive, or null for any other class. */
  static @Nullable Datatype ofPrimitive(Class<?> type) {
    return switch (type.getName()) {
      case "byte" -> BYTE;
      case "boolean" -> BOOLEAN;
      case "char" -> CHAR;
      case "short" -> SHORT;
      case "int" -> INT;
      case "long" -> LONG;
      case "float" -> FLOAT;
      case "double" -> DOUBLE;
      default -> null;
    };
  }

  /**
   * What a receiver that has no memory yet takes these elements as: their record, their primitive,
   * or else their struct.
   */
  final Datatype received() {
    boolean keeps = base instanceof RecordType || map.element() == Element.MIXED;
    return keeps ? base : Objects.requireNonNull(ofPrimitive(map.element().javaType()));
  }
}
