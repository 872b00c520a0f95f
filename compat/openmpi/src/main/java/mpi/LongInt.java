package mpi;

/** Reads and writes the pairs of {@link MPI#LONG_INT} in bytes. */
public final class LongInt extends Struct {
  private final int value = addLong();
  private final int index = addInt();

  LongInt() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** One pair. */
  @SuppressWarnings("SameNameButDifferent") // The bindings name it so.
  public final class Data extends Struct.Data {
    public Data() {}

    public long getValue() {
      return getLong(value);
    }

    public int getIndex() {
      return getInt(index);
    }

    public void putValue(long given) {
      putLong(value, given);
    }

    public void putIndex(int given) {
      putInt(index, given);
    }
  }
}
