package dev.tutti.storage;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/**
 * Moves elements between a tile and scattered positions of host memory: tile element {@code i -
 * first} pairs with position {@code at[i]}. Each loop sees one storage, and arrays or native memory
 * but never both, which keeps it fast.
 */
@SuppressWarnings("IfChainToSwitch") // A switch on types is linked at run time, and slower.
public final class IndexedLoops {
  private IndexedLoops() {}

  /** Needs no tile: copies {@code data[origin + at[i]]} to {@code packed[start + i]}. */
  public static boolean tryGather(Object data, int origin, int[] at, Object packed, int start) {
    if (data instanceof double[] a && packed instanceof double[] p) {
      for (int i = 0; i < at.length; i++) p[start + i] = a[origin + at[i]];
    } else if (data instanceof float[] a && packed instanceof float[] p) {
      for (int i = 0; i < at.length; i++) p[start + i] = a[origin + at[i]];
    } else if (data instanceof long[] a && packed instanceof long[] p) {
      for (int i = 0; i < at.length; i++) p[start + i] = a[origin + at[i]];
    } else if (data instanceof int[] a && packed instanceof int[] p) {
      for (int i = 0; i < at.length; i++) p[start + i] = a[origin + at[i]];
    } else {
      return false;
    }
    return true;
  }

  /** The reverse of {@link #tryGather}. Both decline bytes and shorts. */
  public static boolean tryScatter(Object data, int origin, int[] at, Object packed, int start) {
    if (data instanceof double[] a && packed instanceof double[] p) {
      for (int i = 0; i < at.length; i++) a[origin + at[i]] = p[start + i];
    } else if (data instanceof float[] a && packed instanceof float[] p) {
      for (int i = 0; i < at.length; i++) a[origin + at[i]] = p[start + i];
    } else if (data instanceof long[] a && packed instanceof long[] p) {
      for (int i = 0; i < at.length; i++) a[origin + at[i]] = p[start + i];
    } else if (data instanceof int[] a && packed instanceof int[] p) {
      for (int i = 0; i < at.length; i++) a[origin + at[i]] = p[start + i];
    } else {
      return false;
    }
    return true;
  }

  public static void loadArray(Object array, long[] at, int first, int end, Object tile) {
    if (array instanceof double[] a && tile instanceof double[] t) {
      for (int i = first; i < end; i++) t[i - first] = a[(int) at[i]];
    } else if (array instanceof float[] a && tile instanceof float[] t) {
      for (int i = first; i < end; i++) t[i - first] = a[(int) at[i]];
    } else if (array instanceof long[] a && tile instanceof long[] t) {
      for (int i = first; i < end; i++) t[i - first] = a[(int) at[i]];
    } else if (array instanceof int[] a && tile instanceof int[] t) {
      for (int i = first; i < end; i++) t[i - first] = a[(int) at[i]];
    } else if (array instanceof short[] a && tile instanceof short[] t) {
      for (int i = first; i < end; i++) t[i - first] = a[(int) at[i]];
    } else if (array instanceof byte[] a && tile instanceof byte[] t) {
      for (int i = first; i < end; i++) t[i - first] = a[(int) at[i]];
    } else {
      throw noLoop(tile);
    }
  }

  public static void storeArray(Object array, long[] at, int first, int end, Object tile) {
    if (array instanceof double[] a && tile instanceof double[] t) {
      for (int i = first; i < end; i++) a[(int) at[i]] = t[i - first];
    } else if (array instanceof float[] a && tile instanceof float[] t) {
      for (int i = first; i < end; i++) a[(int) at[i]] = t[i - first];
    } else if (array instanceof long[] a && tile instanceof long[] t) {
      for (int i = first; i < end; i++) a[(int) at[i]] = t[i - first];
    } else if (array instanceof int[] a && tile instanceof int[] t) {
      for (int i = first; i < end; i++) a[(int) at[i]] = t[i - first];
    } else if (array instanceof short[] a && tile instanceof short[] t) {
      for (int i = first; i < end; i++) a[(int) at[i]] = t[i - first];
    } else if (array instanceof byte[] a && tile instanceof byte[] t) {
      for (int i = first; i < end; i++) a[(int) at[i]] = t[i - first];
    } else {
      throw noLoop(tile);
    }
  }

  public static void loadNative(MemorySegment s, long[] at, int first, int end, Object tile) {
    if (tile instanceof double[] t) {
      for (int i = first; i < end; i++) t[i - first] = s.getAtIndex(JAVA_DOUBLE_UNALIGNED, at[i]);
    } else if (tile instanceof float[] t) {
      for (int i = first; i < end; i++) t[i - first] = s.getAtIndex(JAVA_FLOAT_UNALIGNED, at[i]);
    } else if (tile instanceof long[] t) {
      for (int i = first; i < end; i++) t[i - first] = s.getAtIndex(JAVA_LONG_UNALIGNED, at[i]);
    } else if (tile instanceof int[] t) {
      for (int i = first; i < end; i++) t[i - first] = s.getAtIndex(JAVA_INT_UNALIGNED, at[i]);
    } else if (tile instanceof short[] t) {
      for (int i = first; i < end; i++) t[i - first] = s.getAtIndex(JAVA_SHORT_UNALIGNED, at[i]);
    } else if (tile instanceof byte[] t) {
      for (int i = first; i < end; i++) t[i - first] = s.getAtIndex(JAVA_BYTE, at[i]);
    } else {
      throw noLoop(tile);
    }
  }

  public static void storeNative(MemorySegment s, long[] at, int first, int end, Object tile) {
    if (tile instanceof double[] t) {
      for (int i = first; i < end; i++) s.setAtIndex(JAVA_DOUBLE_UNALIGNED, at[i], t[i - first]);
    } else if (tile instanceof float[] t) {
      for (int i = first; i < end; i++) s.setAtIndex(JAVA_FLOAT_UNALIGNED, at[i], t[i - first]);
    } else if (tile instanceof long[] t) {
      for (int i = first; i < end; i++) s.setAtIndex(JAVA_LONG_UNALIGNED, at[i], t[i - first]);
    } else if (tile instanceof int[] t) {
      for (int i = first; i < end; i++) s.setAtIndex(JAVA_INT_UNALIGNED, at[i], t[i - first]);
    } else if (tile instanceof short[] t) {
      for (int i = first; i < end; i++) s.setAtIndex(JAVA_SHORT_UNALIGNED, at[i], t[i - first]);
    } else if (tile instanceof byte[] t) {
      for (int i = first; i < end; i++) s.setAtIndex(JAVA_BYTE, at[i], t[i - first]);
    } else {
      throw noLoop(tile);
    }
  }

  private static IllegalArgumentException noLoop(Object tile) {
    return new IllegalArgumentException("no loop for a " + tile.getClass().getSimpleName());
  }
}
