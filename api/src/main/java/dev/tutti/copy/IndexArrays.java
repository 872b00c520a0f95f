package dev.tutti.copy;

/**
 * Converts arrays of indices, in plain loops, which leave the JIT less to do than streams would.
 */
public final class IndexArrays {
  private IndexArrays() {}

  public static long[] widen(int[] indices) {
    long[] longs = new long[indices.length];
    for (int i = 0; i < indices.length; i++) {
      longs[i] = indices[i];
    }
    return longs;
  }

  /** The indices must fit. */
  public static int[] narrow(long[] indices) {
    int[] ints = new int[indices.length];
    for (int i = 0; i < indices.length; i++) {
      ints[i] = (int) indices[i];
    }
    return ints;
  }
}
