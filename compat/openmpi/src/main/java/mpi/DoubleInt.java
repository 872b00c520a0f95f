package mpi;

/** Reads and writes the pairs of {@link MPI#DOUBLE_INT} in bytes. */
public final class DoubleInt extends Struct {
  private final int value = addDouble();
  private final int index = addInt();

  DoubleInt() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** One pair. */
  @SuppressWarnings("SameNameButDifferent") // The bindings name it so.
  public final class Data extends Struct.Data {
    public Data() {}

    public double getValue() {
      return getDouble(value);
    }

    public int getIndex() {
      return getInt(index);
    }

    public void putValue(double given) {
      putDouble(value, given);
    }

    public void putIndex(int given) {
      putInt(index, given);
    }
  }
}
