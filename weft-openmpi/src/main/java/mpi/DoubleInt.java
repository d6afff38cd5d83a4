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

    public double getValue() {
      return getDouble(valueField);
    }

    public int getIndex() {
      return getInt(indexField);
    }

    public void putValue(double v) {
      putDouble(valueField, v);
    }

    public void putIndex(int v) {
      putInt(indexField, v);
    }
  }
}
