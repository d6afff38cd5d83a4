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

    public short getValue() {
      return getShort(valueField);
    }

    public int getIndex() {
      return getInt(indexField);
    }

    public void putValue(short v) {
      putShort(valueField, v);
    }

    public void putIndex(int v) {
      putInt(indexField, v);
    }
  }
}
