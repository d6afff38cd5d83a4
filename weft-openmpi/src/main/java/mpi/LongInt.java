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

    /** The value that is compared. */
    public long getValue() {
      return getLong(valueField);
    }

    /** The index that goes with the value. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Writes the value that is compared. */
    public void putValue(long v) {
      putLong(valueField, v);
    }

    /** Writes the index that goes with the value. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }
  }
}
