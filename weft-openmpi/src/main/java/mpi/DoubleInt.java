package mpi;

/** The elements of {@link MPI#DOUBLE_INT}. */
public final class DoubleInt extends Struct {
  private final int valueField = addDouble();
  private final int indexField = addInt();

  DoubleInt() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** A value and an index. */
  public final class Data extends Struct.Data {
    Data() {}

    /** The value that is compared. */
    public double getValue() {
      return getDouble(valueField);
    }

    /** The index that goes with the value. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Writes the value that is compared. */
    public void putValue(double v) {
      putDouble(valueField, v);
    }

    /** Writes the index that goes with the value. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }
  }
}
