package mpi;

/** The elements of {@link MPI#SHORT_INT}. */
public final class ShortInt extends Struct {
  private final int valueField = addShort();
  private final int indexField = setOffset(Integer.BYTES).addInt();

  ShortInt() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** A value and an index. */
  public final class Data extends Struct.Data {
    Data() {}

    /** The value that is compared. */
    public short getValue() {
      return getShort(valueField);
    }

    /** The index that goes with the value. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Writes the value that is compared. */
    public void putValue(short v) {
      putShort(valueField, v);
    }

    /** Writes the index that goes with the value. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }
  }
}
