package mpi;

/** Reads and writes the pairs of {@link MPI#INT2} in bytes. */
public final class Int2 extends Struct {
  private final int value = addInt();
  private final int index = addInt();

  Int2() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** One pair. */
  @SuppressWarnings("SameNameButDifferent") // The bindings name it so.
  public final class Data extends Struct.Data {
    public Data() {}

    public int getValue() {
      return getInt(value);
    }

    public int getIndex() {
      return getInt(index);
    }

    public void putValue(int given) {
      putInt(value, given);
    }

    public void putIndex(int given) {
      putInt(index, given);
    }
  }
}
