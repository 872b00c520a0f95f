package dev.tutti;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;

/**
 * Moves elements between a tile and scattered positions of host memory: tile element {@code i -
 * first} pairs with position {@code at[i]}. Each loop sees one type, and arrays or native memory
 * but never both, which keeps it fast.
 */
final class IndexedLoops {
  private IndexedLoops() {}

  static void load(Span data, long[] at, int first, int end, Span tile) {
    HostMemory memory = (HostMemory) data.memory();
    ElementType type = data.type();
    if (memory.array() != null) {
      loadArray(type, arrayOf(data), at, first, end, arrayOf(tile));
    } else if (memory.segment().isNative()) {
      loadNative(type, memory.segment(), at, first, end, arrayOf(tile));
    } else {
      for (int i = first; i < end; i++) {
        tile.setBits(type, i - first, memory.bits(type, at[i] * type.bytes()));
      }
    }
  }

  static void store(Span data, long[] at, int first, int end, Span tile) {
    HostMemory memory = (HostMemory) data.memory();
    ElementType type = data.type();
    if (memory.array() != null) {
      storeArray(type, arrayOf(data), at, first, end, arrayOf(tile));
    } else if (memory.segment().isNative()) {
      storeNative(type, memory.segment(), at, first, end, arrayOf(tile));
    } else {
      for (int i = first; i < end; i++) {
        memory.setBits(type, at[i] * type.bytes(), tile.bits(type, i - first));
      }
    }
  }

  /** Adds the tile in order, if there is a loop for the memory and type, and says whether so. */
  @SuppressWarnings("IfChainToSwitch") // A switch on types is linked at run time, and slower.
  static boolean tryAdd(Span data, long[] at, int count, Span tile) {
    Object array = ((HostMemory) data.memory()).array();
    if (array instanceof double[] a && arrayOf(tile) instanceof double[] t) {
      for (int i = 0; i < count; i++) a[(int) at[i]] += t[i];
    } else if (array instanceof float[] a && arrayOf(tile) instanceof float[] t) {
      for (int i = 0; i < count; i++) a[(int) at[i]] += t[i];
    } else if (array instanceof long[] a && arrayOf(tile) instanceof long[] t) {
      for (int i = 0; i < count; i++) a[(int) at[i]] += t[i];
    } else if (array instanceof int[] a && arrayOf(tile) instanceof int[] t) {
      for (int i = 0; i < count; i++) a[(int) at[i]] += t[i];
    } else {
      return false;
    }
    return true;
  }

  private static void loadArray(
      ElementType type, Object array, long[] at, int first, int end, Object tile) {
    switch (type) {
      case BYTE -> {
        byte[] a = (byte[]) array;
        byte[] t = (byte[]) tile;
        for (int i = first; i < end; i++) t[i - first] = a[(int) at[i]];
      }
      case SHORT -> {
        short[] a = (short[]) array;
        short[] t = (short[]) tile;
        for (int i = first; i < end; i++) t[i - first] = a[(int) at[i]];
      }
      case INT -> {
        int[] a = (int[]) array;
        int[] t = (int[]) tile;
        for (int i = first; i < end; i++) t[i - first] = a[(int) at[i]];
      }
      case LONG -> {
        long[] a = (long[]) array;
        long[] t = (long[]) tile;
        for (int i = first; i < end; i++) t[i - first] = a[(int) at[i]];
      }
      case FLOAT -> {
        float[] a = (float[]) array;
        float[] t = (float[]) tile;
        for (int i = first; i < end; i++) t[i - first] = a[(int) at[i]];
      }
      case DOUBLE -> {
        double[] a = (double[]) array;
        double[] t = (double[]) tile;
        for (int i = first; i < end; i++) t[i - first] = a[(int) at[i]];
      }
    }
  }

  private static void storeArray(
      ElementType type, Object array, long[] at, int first, int end, Object tile) {
    switch (type) {
      case BYTE -> {
        byte[] a = (byte[]) array;
        byte[] t = (byte[]) tile;
        for (int i = first; i < end; i++) a[(int) at[i]] = t[i - first];
      }
      case SHORT -> {
        short[] a = (short[]) array;
        short[] t = (short[]) tile;
        for (int i = first; i < end; i++) a[(int) at[i]] = t[i - first];
      }
      case INT -> {
        int[] a = (int[]) array;
        int[] t = (int[]) tile;
        for (int i = first; i < end; i++) a[(int) at[i]] = t[i - first];
      }
      case LONG -> {
        long[] a = (long[]) array;
        long[] t = (long[]) tile;
        for (int i = first; i < end; i++) a[(int) at[i]] = t[i - first];
      }
      case FLOAT -> {
        float[] a = (float[]) array;
        float[] t = (float[]) tile;
        for (int i = first; i < end; i++) a[(int) at[i]] = t[i - first];
      }
      case DOUBLE -> {
        double[] a = (double[]) array;
        double[] t = (double[]) tile;
        for (int i = first; i < end; i++) a[(int) at[i]] = t[i - first];
      }
    }
  }

  private static void loadNative(
      ElementType type, MemorySegment s, long[] at, int first, int end, Object tile) {
    switch (type) {
      case BYTE -> {
        byte[] t = (byte[]) tile;
        for (int i = first; i < end; i++) t[i - first] = s.getAtIndex(JAVA_BYTE, at[i]);
      }
      case SHORT -> {
        short[] t = (short[]) tile;
        for (int i = first; i < end; i++) t[i - first] = s.getAtIndex(JAVA_SHORT_UNALIGNED, at[i]);
      }
      case INT -> {
        int[] t = (int[]) tile;
        for (int i = first; i < end; i++) t[i - first] = s.getAtIndex(JAVA_INT_UNALIGNED, at[i]);
      }
      case LONG -> {
        long[] t = (long[]) tile;
        for (int i = first; i < end; i++) t[i - first] = s.getAtIndex(JAVA_LONG_UNALIGNED, at[i]);
      }
      case FLOAT -> {
        float[] t = (float[]) tile;
        for (int i = first; i < end; i++) t[i - first] = s.getAtIndex(JAVA_FLOAT_UNALIGNED, at[i]);
      }
      case DOUBLE -> {
        double[] t = (double[]) tile;
        for (int i = first; i < end; i++) t[i - first] = s.getAtIndex(JAVA_DOUBLE_UNALIGNED, at[i]);
      }
    }
  }

  private static void storeNative(
      ElementType type, MemorySegment s, long[] at, int first, int end, Object tile) {
    switch (type) {
      case BYTE -> {
        byte[] t = (byte[]) tile;
        for (int i = first; i < end; i++) s.setAtIndex(JAVA_BYTE, at[i], t[i - first]);
      }
      case SHORT -> {
        short[] t = (short[]) tile;
        for (int i = first; i < end; i++) s.setAtIndex(JAVA_SHORT_UNALIGNED, at[i], t[i - first]);
      }
      case INT -> {
        int[] t = (int[]) tile;
        for (int i = first; i < end; i++) s.setAtIndex(JAVA_INT_UNALIGNED, at[i], t[i - first]);
      }
      case LONG -> {
        long[] t = (long[]) tile;
        for (int i = first; i < end; i++) s.setAtIndex(JAVA_LONG_UNALIGNED, at[i], t[i - first]);
      }
      case FLOAT -> {
        float[] t = (float[]) tile;
        for (int i = first; i < end; i++) s.setAtIndex(JAVA_FLOAT_UNALIGNED, at[i], t[i - first]);
      }
      case DOUBLE -> {
        double[] t = (double[]) tile;
        for (int i = first; i < end; i++) s.setAtIndex(JAVA_DOUBLE_UNALIGNED, at[i], t[i - first]);
      }
    }
  }

  private static Object arrayOf(Span span) {
    return requireNonNull(((HostMemory) span.memory()).array());
  }
}
