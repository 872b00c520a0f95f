package mpi;

/** Reads and writes the pairs of {@link MPI#SHORT_INT} in bytes. */
public final class ShortInt extends Struct {
  private final int value = addShort();
  private final int index = setOffset(Integer.BYTES).addInt();

  ShortInt() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** One pair. */
  @SuppressWarnings("SameNameButDifferent") // The bindings name it so.
  public final class Data extends Struct.Data {
    public Data() {}

    public short getValue() {
      return getShort(value);
    }

    public int getIndex() {
      return getInt(index);
    }

    public void putValue(short given) {
      putShort(value, given);
    }

    public void putIndex(int given) {
      putInt(index, given);
    }
  }
}
