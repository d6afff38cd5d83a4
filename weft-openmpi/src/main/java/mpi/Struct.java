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

  public Struct() {}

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

  public final <T extends Data> T getData(byte[] array) throws MPIException {
    return getData(array, 0);
  }

  public final <T extends Data> T getData(byte[] array, int index) throws MPIException {
    return getData(MPI.slice(array, 0), index);
  }

  /** Sets where the next field starts. */
  public final synchronized Struct setOffset(int offset) {
    end = offset;
    return this;
  }

  public final int addByte() {
    return addByte(1);
  }

  public final int addByte(int count) {
    return addData(MPI.BYTE, count);
  }

  public final int addChar() {
    return addChar(1);
  }

  public final int addChar(int count) {
    return addData(MPI.CHAR, count);
  }

  public final int addShort() {
    return addShort(1);
  }

  public final int addShort(int count) {
    return addData(MPI.SHORT, count);
  }

  public final int addInt() {
    return addInt(1);
  }

  public final int addInt(int count) {
    return addData(MPI.INT, count);
  }

  public final int addLong() {
    return addLong(1);
  }

  public final int addLong(int count) {
    return addData(MPI.LONG, count);
  }

  public final int addFloat() {
    return addFloat(1);
  }

  public final int addFloat(int count) {
    return addData(MPI.FLOAT, count);
  }

  public final int addDouble() {
    return addDouble(1);
  }

  public final int addDouble(int count) {
    return addData(MPI.DOUBLE, count);
  }

  public final int addStruct(Struct struct) throws MPIException {
    return addStruct(struct, 1);
  }

  public final int addStruct(Struct struct, int count) throws MPIException {
    return addData(struct.getType(), count);
  }

  public final int addData(Datatype type) throws MPIException {
    return addData(type, 1);
  }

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

    public final ByteBuffer getBuffer(Datatype type, int field, int index) throws MPIException {
      return from(at(field, index, Datatype.checked(type).extent()));
    }

    public final <S extends Struct, D extends Data> D getData(S struct, int field)
        throws MPIException {
      return getData(struct, field, 0);
    }

    public final <S extends Struct, D extends Data> D getData(S struct, int field, int index)
        throws MPIException {
      return ((Struct) struct).view(memory(), at(field, index, struct.getExtent()));
    }

    public final byte getByte(int field) {
      return getByte(field, 0);
    }

    public final byte getByte(int field, int index) {
      return memory().get(at(field, index, Byte.BYTES));
    }

    public final void putByte(int field, byte v) {
      putByte(field, 0, v);
    }

    public final void putByte(int field, int index, byte v) {
      memory().put(at(field, index, Byte.BYTES), v);
    }

    public final char getChar(int field) {
      return getChar(field, 0);
    }

    public final char getChar(int field, int index) {
      return memory().getChar(at(field, index, Character.BYTES));
    }

    public final void putChar(int field, char v) {
      putChar(field, 0, v);
    }

    public final void putChar(int field, int index, char v) {
      memory().putChar(at(field, index, Character.BYTES), v);
    }

    public final short getShort(int field) {
      return getShort(field, 0);
    }

    public final short getShort(int field, int index) {
      return memory().getShort(at(field, index, Short.BYTES));
    }

    public final void putShort(int field, short v) {
      putShort(field, 0, v);
    }

    public final void putShort(int field, int index, short v) {
      memory().putShort(at(field, index, Short.BYTES), v);
    }

    public final int getInt(int field) {
      return getInt(field, 0);
    }

    public final int getInt(int field, int index) {
      return memory().getInt(at(field, index, Integer.BYTES));
    }

    public final void putInt(int field, int v) {
      putInt(field, 0, v);
    }

    public final void putInt(int field, int index, int v) {
      memory().putInt(at(field, index, Integer.BYTES), v);
    }

    public final long getLong(int field) {
      return getLong(field, 0);
    }

    public final long getLong(int field, int index) {
      return memory().getLong(at(field, index, Long.BYTES));
    }

    public final void putLong(int field, long v) {
      putLong(field, 0, v);
    }

    public final void putLong(int field, int index, long v) {
      memory().putLong(at(field, index, Long.BYTES), v);
    }

    public final float getFloat(int field) {
      return getFloat(field, 0);
    }

    public final float getFloat(int field, int index) {
      return memory().getFloat(at(field, index, Float.BYTES));
    }

    public final void putFloat(int field, float v) {
      putFloat(field, 0, v);
    }

    public final void putFloat(int field, int index, float v) {
      memory().putFloat(at(field, index, Float.BYTES), v);
    }

    public final double getDouble(int field) {
      return getDouble(field, 0);
    }

    public final double getDouble(int field, int index) {
      return memory().getDouble(at(field, index, Double.BYTES));
    }

    public final void putDouble(int field, double v) {
      putDouble(field, 0, v);
    }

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
