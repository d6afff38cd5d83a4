package mpi;

/** The elements of {@link MPI#FLOAT_INT}. */
public final class FloatInt extends Struct {
  private final int valueField = addFloat();
  private final int indexField = addInt();

  FloatInt() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** A value and an index. */
  public final class Data extends Struct.Data {
    Data() {}

    /** The value that is compared. */
    public float getValue() {
      return getFloat(valueField);
    }

    /** The index that goes with the value. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Writes the value that is compared. */
    public void putValue(float v) {
      putFloat(valueField, v);
    }

    /** Writes the index that goes with the value. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }
  }
}
