package mpi;

/** The elements of {@link MPI#INT2}. */
public final class Int2 extends Struct {
  private final int valueField = addInt();
  private final int indexField = addInt();

  Int2() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** A value and an index. */
  public final class Data extends Struct.Data {
    Data() {}

    /** The value that is compared. */
    public int getValue() {
      return getInt(valueField);
    }

    /** The index that goes with the value. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Writes the value that is compared. */
    public void putValue(int v) {
      putInt(valueField, v);
    }

    /** Writes the index that goes with the value. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }
  }
}
