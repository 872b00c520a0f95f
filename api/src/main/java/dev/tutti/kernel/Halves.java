package dev.tutti.kernel;

import dev.tutti.ElementType;
import dev.tutti.Op.Kind;

/** Float16s and bfloat16s, held in shorts. Their arithmetic is that of floats, then rounded. */
public final class Halves {
  private static final int INFINITY_BITS = 0x7F80_0000;
  private static final int QUIET_BIT = 0x40;

  private Halves() {}

  public static float toFloat(ElementType type, short bits) {
    return type == ElementType.FLOAT16 ? Float.float16ToFloat(bits) : bfloat16ToFloat(bits);
  }

  /** To the nearest, with ties to even. */
  public static short round(ElementType type, float value) {
    return type == ElementType.FLOAT16 ? Float.floatToFloat16(value) : floatToBfloat16(value);
  }

  public static void toFloats(
      ElementType type, short[] from, int at, float[] to, int toAt, int count) {
    if (type == ElementType.FLOAT16) {
      for (int i = 0; i < count; i++) to[toAt + i] = Float.float16ToFloat(from[at + i]);
    } else {
      for (int i = 0; i < count; i++) to[toAt + i] = bfloat16ToFloat(from[at + i]);
    }
  }

  public static void round(
      ElementType type, float[] from, int at, short[] to, int toAt, int count) {
    if (type == ElementType.FLOAT16) {
      for (int i = 0; i < count; i++) to[toAt + i] = Float.floatToFloat16(from[at + i]);
    } else {
      for (int i = 0; i < count; i++) to[toAt + i] = floatToBfloat16(from[at + i]);
    }
  }

  /** Only sums have loops of their own, as they are what long spans of halves are for. */
  static void combine(
      Kind kind, ElementType type, short[] a, short[] b, short[] r, int from, int to) {
    if (kind != Kind.SUM) {
      for (int i = from; i < to; i++) r[i] = Arithmetic.ofHalves(kind, type, a[i], b[i]);
    } else if (type == ElementType.FLOAT16) {
      for (int i = from; i < to; i++) {
        r[i] = Float.floatToFloat16(Float.float16ToFloat(a[i]) + Float.float16ToFloat(b[i]));
      }
    } else {
      for (int i = from; i < to; i++) {
        r[i] = floatToBfloat16(bfloat16ToFloat(a[i]) + bfloat16ToFloat(b[i]));
      }
    }
  }

  private static float bfloat16ToFloat(short bits) {
    return Float.intBitsToFloat(bits << Short.SIZE);
  }

  /** A NaN is cut short instead, since rounding could carry it over to an infinity or a zero. */
  private static short floatToBfloat16(float value) {
    int bits = Float.floatToRawIntBits(value);
    if ((bits & Integer.MAX_VALUE) > INFINITY_BITS) {
      return (short) ((bits >> Short.SIZE) | QUIET_BIT);
    }
    return (short) ((bits + Short.MAX_VALUE + ((bits >> Short.SIZE) & 1)) >> Short.SIZE);
  }
}
