package dev.tutti.kernel;

import static dev.tutti.kernel.Arithmetic.undefined;

import dev.tutti.ElementType;
import dev.tutti.Op.Kind;

/** Java's arithmetic on arrays of its primitive types: one plain loop per type and op. */
final class ArrayLoops {
  private ArrayLoops() {}

  static void combine(Kind kind, byte[] a, byte[] b, byte[] r, int from, int to) {
    switch (kind) {
      case SUM -> {
        for (int i = from; i < to; i++) r[i] = (byte) (a[i] + b[i]);
      }
      case PRODUCT -> {
        for (int i = from; i < to; i++) r[i] = (byte) (a[i] * b[i]);
      }
      case MIN -> {
        for (int i = from; i < to; i++) r[i] = (byte) Math.min(a[i], b[i]);
      }
      case MAX -> {
        for (int i = from; i < to; i++) r[i] = (byte) Math.max(a[i], b[i]);
      }
      case BIT_AND -> {
        for (int i = from; i < to; i++) r[i] = (byte) (a[i] & b[i]);
      }
      case BIT_OR -> {
        for (int i = from; i < to; i++) r[i] = (byte) (a[i] | b[i]);
      }
      case BIT_XOR -> {
        for (int i = from; i < to; i++) r[i] = (byte) (a[i] ^ b[i]);
      }
      default -> throw undefined(kind, ElementType.BYTE);
    }
  }

  static void combine(Kind kind, short[] a, short[] b, short[] r, int from, int to) {
    switch (kind) {
      case SUM -> {
        for (int i = from; i < to; i++) r[i] = (short) (a[i] + b[i]);
      }
      case PRODUCT -> {
        for (int i = from; i < to; i++) r[i] = (short) (a[i] * b[i]);
      }
      case MIN -> {
        for (int i = from; i < to; i++) r[i] = (short) Math.min(a[i], b[i]);
      }
      case MAX -> {
        for (int i = from; i < to; i++) r[i] = (short) Math.max(a[i], b[i]);
      }
      case BIT_AND -> {
        for (int i = from; i < to; i++) r[i] = (short) (a[i] & b[i]);
      }
      case BIT_OR -> {
        for (int i = from; i < to; i++) r[i] = (short) (a[i] | b[i]);
      }
      case BIT_XOR -> {
        for (int i = from; i < to; i++) r[i] = (short) (a[i] ^ b[i]);
      }
      default -> throw undefined(kind, ElementType.SHORT);
    }
  }

  /** The shorts hold the bits of chars. */
  static void combineChars(Kind kind, short[] a, short[] b, short[] r, int from, int to) {
    switch (kind) {
      case MIN -> {
        for (int i = from; i < to; i++) r[i] = (short) Math.min((char) a[i], (char) b[i]);
      }
      case MAX -> {
        for (int i = from; i < to; i++) r[i] = (short) Math.max((char) a[i], (char) b[i]);
      }
      default -> throw undefined(kind, ElementType.CHAR);
    }
  }

  static void combine(Kind kind, int[] a, int[] b, int[] r, int from, int to) {
    switch (kind) {
      case SUM -> {
        for (int i = from; i < to; i++) r[i] = a[i] + b[i];
      }
      case PRODUCT -> {
        for (int i = from; i < to; i++) r[i] = a[i] * b[i];
      }
      case MIN -> {
        for (int i = from; i < to; i++) r[i] = Math.min(a[i], b[i]);
      }
      case MAX -> {
        for (int i = from; i < to; i++) r[i] = Math.max(a[i], b[i]);
      }
      case BIT_AND -> {
        for (int i = from; i < to; i++) r[i] = a[i] & b[i];
      }
      case BIT_OR -> {
        for (int i = from; i < to; i++) r[i] = a[i] | b[i];
      }
      case BIT_XOR -> {
        for (int i = from; i < to; i++) r[i] = a[i] ^ b[i];
      }
      default -> throw undefined(kind, ElementType.INT);
    }
  }

  static void combine(Kind kind, long[] a, long[] b, long[] r, int from, int to) {
    switch (kind) {
      case SUM -> {
        for (int i = from; i < to; i++) r[i] = a[i] + b[i];
      }
      case PRODUCT -> {
        for (int i = from; i < to; i++) r[i] = a[i] * b[i];
      }
      case MIN -> {
        for (int i = from; i < to; i++) r[i] = Math.min(a[i], b[i]);
      }
      case MAX -> {
        for (int i = from; i < to; i++) r[i] = Math.max(a[i], b[i]);
      }
      case BIT_AND -> {
        for (int i = from; i < to; i++) r[i] = a[i] & b[i];
      }
      case BIT_OR -> {
        for (int i = from; i < to; i++) r[i] = a[i] | b[i];
      }
      case BIT_XOR -> {
        for (int i = from; i < to; i++) r[i] = a[i] ^ b[i];
      }
      default -> throw undefined(kind, ElementType.LONG);
    }
  }

  static void combine(Kind kind, float[] a, float[] b, float[] r, int from, int to) {
    switch (kind) {
      case SUM -> {
        for (int i = from; i < to; i++) r[i] = a[i] + b[i];
      }
      case PRODUCT -> {
        for (int i = from; i < to; i++) r[i] = a[i] * b[i];
      }
      case MIN -> {
        for (int i = from; i < to; i++) r[i] = Math.min(a[i], b[i]);
      }
      case MAX -> {
        for (int i = from; i < to; i++) r[i] = Math.max(a[i], b[i]);
      }
      default -> throw undefined(kind, ElementType.FLOAT);
    }
  }

  static void combine(Kind kind, double[] a, double[] b, double[] r, int from, int to) {
    switch (kind) {
      case SUM -> {
        for (int i = from; i < to; i++) r[i] = a[i] + b[i];
      }
      case PRODUCT -> {
        for (int i = from; i < to; i++) r[i] = a[i] * b[i];
      }
      case MIN -> {
        for (int i = from; i < to; i++) r[i] = Math.min(a[i], b[i]);
      }
      case MAX -> {
        for (int i = from; i < to; i++) r[i] = Math.max(a[i], b[i]);
      }
      default -> throw undefined(kind, ElementType.DOUBLE);
    }
  }

  @SuppressWarnings("IfChainToSwitch") // A switch on types is linked at run time, and slower.
  static boolean tryAddAt(Object array, long[] at, Object tile, int count) {
    if (array instanceof double[] a && tile instanceof double[] t) {
      for (int i = 0; i < count; i++) a[(int) at[i]] += t[i];
    } else if (array instanceof float[] a && tile instanceof float[] t) {
      for (int i = 0; i < count; i++) a[(int) at[i]] += t[i];
    } else if (array instanceof long[] a && tile instanceof long[] t) {
      for (int i = 0; i < count; i++) a[(int) at[i]] += t[i];
    } else if (array instanceof int[] a && tile instanceof int[] t) {
      for (int i = 0; i < count; i++) a[(int) at[i]] += t[i];
    } else {
      return false;
    }
    return true;
  }
}
