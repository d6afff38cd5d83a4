package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.error.Face;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Describes a record of fields in a byte buffer. A subclass adds its fields, each of which starts
 * where the last one ended, and reads them through a subclass of {@link Data}. Each {@code add}
 * returns the field's offset. The extent is rounded up to the largest primitive's size.
 */
@Face
@SuppressWarnings("TypeParameterUnusedInFormals") // Programs rely on these casts.
public abstract class Struct {
  private record Field(Datatype type, int offset, int count) {}

  private final List<Field> fields = new ArrayList<>();
  private int end;
  private @Nullable Datatype type;

  /** Starts with no fields. */
  public Struct() {}

  /** A new instance of the subclass of {@link Data} that reads these records. */
  protected abstract Data newData();

  /** In bytes. */
  public final int getExtent() throws MPIException {
    return getType().getExtent();
  }

  /** No field may be added afterwards. */
  public final synchronized Datatype getType() throws MPIException {
    if (type == null || type.isNull()) {
      type =
          Datatype.createStruct(
              fields.stream().mapToInt(Field::count).toArray(),
              fields.stream().mapToInt(Field::offset).toArray(),
              fields.stream().map(Field::type).toArray(Datatype[]::new));
    }
    return type;
  }

  /** A view of the first record in a buffer. */
  public final <T extends Data> T getData(ByteBuffer buffer) throws MPIException {
    return getData(buffer, 0);
  }

  /** A view of the record with this index. */
  public final <T extends Data> T getData(ByteBuffer buffer, int index) throws MPIException {
    return view(
        Handler.ofWorld()
            .required(buffer, ErrorClass.BUFFER, "a buffer")
            .duplicate()
            .clear()
            .order(buffer.order()),
        Math.multiplyExact(index, getExtent()));
  }

  /** A view of the first record in an array. */
  public final <T extends Data> T getData(byte[] array) throws MPIException {
    return getData(array, 0);
  }

  /** A view of the record with this index in an array. */
  public final <T extends Data> T getData(byte[] array, int index) throws MPIException {
    return getData(MPI.slice(array, 0), index);
  }

  /** Sets where the next field starts. */
  public final synchronized Struct setOffset(int offset) {
    end = offset;
    return this;
  }

  /** Adds a {@code byte}, and returns its offset. */
  public final int addByte() {
    return addByte(1);
  }

  /** Adds an array of {@code byte}s, and returns its offset. */
  public final int addByte(int count) {
    return addData(MPI.BYTE, count);
  }

  /** Adds a {@code char}, and returns its offset. */
  public final int addChar() {
    return addChar(1);
  }

  /** Adds an array of {@code char}s, and returns its offset. */
  public final int addChar(int count) {
    return addData(MPI.CHAR, count);
  }

  /** Adds a {@code short}, and returns its offset. */
  public final int addShort() {
    return addShort(1);
  }

  /** Adds an array of {@code short}s, and returns its offset. */
  public final int addShort(int count) {
    return addData(MPI.SHORT, count);
  }

  /** Adds an {@code int}, and returns its offset. */
  public final int addInt() {
    return addInt(1);
  }

  /** Adds an array of {@code int}s, and returns its offset. */
  public final int addInt(int count) {
    return addData(MPI.INT, count);
  }

  /** Adds a {@code long}, and returns its offset. */
  public final int addLong() {
    return addLong(1);
  }

  /** Adds an array of {@code long}s, and returns its offset. */
  public final int addLong(int count) {
    return addData(MPI.LONG, count);
  }

  /** Adds a {@code float}, and returns its offset. */
  public final int addFloat() {
    return addFloat(1);
  }

  /** Adds an array of {@code float}s, and returns its offset. */
  public final int addFloat(int count) {
    return addData(MPI.FLOAT, count);
  }

  /** Adds a {@code double}, and returns its offset. */
  public final int addDouble() {
    return addDouble(1);
  }

  /** Adds an array of {@code double}s, and returns its offset. */
  public final int addDouble(int count) {
    return addData(MPI.DOUBLE, count);
  }

  /** Adds a nested struct, and returns its offset. */
  public final int addStruct(Struct struct) throws MPIException {
    return addStruct(struct, 1);
  }

  /** Adds an array of structs, and returns its offset. */
  public final int addStruct(Struct struct, int count) throws MPIException {
    return addData(struct.getType(), count);
  }

  /** Adds an element of any type, and returns its offset. */
  public final int addData(Datatype type) throws MPIException {
    return addData(type, 1);
  }

  /** Adds an array of any type, and returns its offset. */
  public final synchronized int addData(Datatype type, int count) throws MPIException {
    if (this.type != null) {
      throw Handler.ofWorld().raise(MPI.ERR_TYPE, "cannot add a field to a struct that is in use");
    }
    int offset = end;
    end = Math.toIntExact(offset + count * Datatype.checked(type).extent());
    fields.add(new Field(type, offset, count));
    return offset;
  }

  @SuppressWarnings("unchecked")
  private <T extends Data> T view(ByteBuffer memory, int offset) {
    Data data = newData();
    data.memory = memory;
    data.offset = offset;
    return (T) data;
  }

  /**
   * One record in a buffer. A field is named by its offset, and an index counts within an array.
   */
  public abstract static class Data {
    private @Nullable ByteBuffer memory;
    private int offset;

    /** For {@link Struct#newData}. The struct then points it at a record. */
    public Data() {}

    /** For class files that were compiled where this was an inner class. */
    protected Data(Struct outer) {}

    /** The buffer from this record on. */
    public final ByteBuffer getBuffer() {
      return from(offset);
    }

    /** The buffer from a field on. */
    public final ByteBuffer getBuffer(Datatype type, int field) throws MPIException {
      return getBuffer(type, field, 0);
    }

    /** The buffer from an element of a field on. */
    public final ByteBuffer getBuffer(Datatype type, int field, int index) throws MPIException {
      return from(at(field, index, Datatype.checked(type).extent()));
    }

    /** A view of a field that is a struct. */
    public final <S extends Struct, D extends Data> D getData(S struct, int field)
        throws MPIException {
      return getData(struct, field, 0);
    }

    /** A view of an element of a field that is an array of structs. */
    public final <S extends Struct, D extends Data> D getData(S struct, int field, int index)
        throws MPIException {
      return ((Struct) struct).view(memory(), at(field, index, struct.getExtent()));
    }

    /** Reads the {@code byte} of a field. */
    public final byte getByte(int field) {
      return getByte(field, 0);
    }

    /** Reads an element of a field that is an array of {@code byte}s. */
    public final byte getByte(int field, int index) {
      return memory().get(at(field, index, Byte.BYTES));
    }

    /** Writes the {@code byte} of a field. */
    public final void putByte(int field, byte v) {
      putByte(field, 0, v);
    }

    /** Writes an element of a field that is an array of {@code byte}s. */
    public final void putByte(int field, int index, byte v) {
      memory().put(at(field, index, Byte.BYTES), v);
    }

    /** Reads the {@code char} of a field. */
    public final char getChar(int field) {
      return getChar(field, 0);
    }

    /** Reads an element of a field that is an array of {@code char}s. */
    public final char getChar(int field, int index) {
      return memory().getChar(at(field, index, Character.BYTES));
    }

    /** Writes the {@code char} of a field. */
    public final void putChar(int field, char v) {
      putChar(field, 0, v);
    }

    /** Writes an element of a field that is an array of {@code char}s. */
    public final void putChar(int field, int index, char v) {
      memory().putChar(at(field, index, Character.BYTES), v);
    }

    /** Reads the {@code short} of a field. */
    public final short getShort(int field) {
      return getShort(field, 0);
    }

    /** Reads an element of a field that is an array of {@code short}s. */
    public final short getShort(int field, int index) {
      return memory().getShort(at(field, index, Short.BYTES));
    }

    /** Writes the {@code short} of a field. */
    public final void putShort(int field, short v) {
      putShort(field, 0, v);
    }

    /** Writes an element of a field that is an array of {@code short}s. */
    public final void putShort(int field, int index, short v) {
      memory().putShort(at(field, index, Short.BYTES), v);
    }

    /** Reads the {@code int} of a field. */
    public final int getInt(int field) {
      return getInt(field, 0);
    }

    /** Reads an element of a field that is an array of {@code int}s. */
    public final int getInt(int field, int index) {
      return memory().getInt(at(field, index, Integer.BYTES));
    }

    /** Writes the {@code int} of a field. */
    public final void putInt(int field, int v) {
      putInt(field, 0, v);
    }

    /** Writes an element of a field that is an array of {@code int}s. */
    public final void putInt(int field, int index, int v) {
      memory().putInt(at(field, index, Integer.BYTES), v);
    }

    /** Reads the {@code long} of a field. */
    public final long getLong(int field) {
      return getLong(field, 0);
    }

    /** Reads an element of a field that is an array of {@code long}s. */
    public final long getLong(int field, int index) {
      return memory().getLong(at(field, index, Long.BYTES));
    }

    /** Writes the {@code long} of a field. */
    public final void putLong(int field, long v) {
      putLong(field, 0, v);
    }

    /** Writes an element of a field that is an array of {@code long}s. */
    public final void putLong(int field, int index, long v) {
      memory().putLong(at(field, index, Long.BYTES), v);
    }

    /** Reads the {@code float} of a field. */
    public final float getFloat(int field) {
      return getFloat(field, 0);
    }

    /** Reads an element of a field that is an array of {@code float}s. */
    public final float getFloat(int field, int index) {
      return memory().getFloat(at(field, index, Float.BYTES));
    }

    /** Writes the {@code float} of a field. */
    public final void putFloat(int field, float v) {
      putFloat(field, 0, v);
    }

    /** Writes an element of a field that is an array of {@code float}s. */
    public final void putFloat(int field, int index, float v) {
      memory().putFloat(at(field, index, Float.BYTES), v);
    }

    /** Reads the {@code double} of a field. */
    public final double getDouble(int field) {
      return getDouble(field, 0);
    }

    /** Reads an element of a field that is an array of {@code double}s. */
    public final double getDouble(int field, int index) {
      return memory().getDouble(at(field, index, Double.BYTES));
    }

    /** Writes the {@code double} of a field. */
    public final void putDouble(int field, double v) {
      putDouble(field, 0, v);
    }

    /** Writes an element of a field that is an array of {@code double}s. */
    public final void putDouble(int field, int index, double v) {
      memory().putDouble(at(field, index, Double.BYTES), v);
    }

    private int at(int field, int index, long bytes) {
      return Math.toIntExact(index * bytes + offset + field);
    }

    private ByteBuffer from(int start) {
      return memory().slice(start, memory().capacity() - start).order(memory().order());
    }

    private ByteBuffer memory() {
      return Objects.requireNonNull(memory, "a Data must come from Struct.getData");
    }
  }
}
