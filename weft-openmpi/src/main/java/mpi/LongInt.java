package mpi;

/** The elements of {@link MPI#LONG_INT}. */
public final class LongInt extends Struct {
  private final int valueField = addLong();
  private final int indexField = addInt();

  LongInt() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** A value and an index. */
  public final class Data extends Struct.Data {
    Data() {}

    public long getValue() {
      return getLong(valueField);
    }

    public int getIndex() {
      return getInt(indexField);
    }

    public void putValue(long v) {
      putLong(valueField, v);
    }

    public void putIndex(int v) {
      putInt(indexField, v);
    }
  }
}
