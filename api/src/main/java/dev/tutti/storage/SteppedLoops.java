package dev.tutti.storage;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Copies elements of four or eight bytes that lie at equal steps, such as a matrix's column. Each
 * side of a loop sees one array type or native memory, which keeps it fast. Places and steps are in
 * bytes, and a side is native if its array is null.
 */
@SuppressWarnings("IfChainToSwitch") // A switch on types is linked at run time, and slower.
public final class SteppedLoops {
  private SteppedLoops() {}

  public static boolean serve(int size, @Nullable Object array, MemorySegment memory) {
    return (size == Integer.BYTES || size == Long.BYTES) && (array != null || memory.isNative());
  }

  public static void betweenArrays(
      Object from, long fromAt, long fromStep, Object to, long toAt, long toStep, int count) {
    int shift = from instanceof double[] || from instanceof long[] ? 3 : 2;
    int f = (int) (fromAt >> shift);
    int t = (int) (toAt >> shift);
    int df = (int) (fromStep >> shift);
    int dt = (int) (toStep >> shift);
    if (from instanceof double[] a && to instanceof double[] b) {
      for (int i = 0; i < count; i++, f += df, t += dt) b[t] = a[f];
    } else if (from instanceof float[] a && to instanceof float[] b) {
      for (int i = 0; i < count; i++, f += df, t += dt) b[t] = a[f];
    } else if (from instanceof long[] a && to instanceof long[] b) {
      for (int i = 0; i < count; i++, f += df, t += dt) b[t] = a[f];
    } else {
      int[] a = (int[]) from;
      int[] b = (int[]) to;
      for (int i = 0; i < count; i++, f += df, t += dt) b[t] = a[f];
    }
  }

  public static void fromArray(
      Object from, long at, long step, MemorySegment to, long t, long dt, int count) {
    if (from instanceof double[] a) {
      for (int i = 0; i < count; i++, at += step, t += dt)
        to.set(JAVA_DOUBLE_UNALIGNED, t, a[(int) (at >> 3)]);
    } else if (from instanceof float[] a) {
      for (int i = 0; i < count; i++, at += step, t += dt)
        to.set(JAVA_FLOAT_UNALIGNED, t, a[(int) (at >> 2)]);
    } else if (from instanceof long[] a) {
      for (int i = 0; i < count; i++, at += step, t += dt)
        to.set(JAVA_LONG_UNALIGNED, t, a[(int) (at >> 3)]);
    } else {
      int[] a = (int[]) from;
      for (int i = 0; i < count; i++, at += step, t += dt)
        to.set(JAVA_INT_UNALIGNED, t, a[(int) (at >> 2)]);
    }
  }

  public static void toArray(
      MemorySegment from, long f, long df, Object to, long at, long step, int count) {
    if (to instanceof double[] a) {
      for (int i = 0; i < count; i++, at += step, f += df)
        a[(int) (at >> 3)] = from.get(JAVA_DOUBLE_UNALIGNED, f);
    } else if (to instanceof float[] a) {
      for (int i = 0; i < count; i++, at += step, f += df)
        a[(int) (at >> 2)] = from.get(JAVA_FLOAT_UNALIGNED, f);
    } else if (to instanceof long[] a) {
      for (int i = 0; i < count; i++, at += step, f += df)
        a[(int) (at >> 3)] = from.get(JAVA_LONG_UNALIGNED, f);
    } else {
      int[] a = (int[]) to;
      for (int i = 0; i < count; i++, at += step, f += df)
        a[(int) (at >> 2)] = from.get(JAVA_INT_UNALIGNED, f);
    }
  }

  public static void betweenSegments(
      int size, MemorySegment from, long f, long df, MemorySegment to, long t, long dt, int count) {
    if (size == Long.BYTES) {
      for (int i = 0; i < count; i++, f += df, t += dt)
        to.set(JAVA_LONG_UNALIGNED, t, from.get(JAVA_LONG_UNALIGNED, f));
    } else {
      for (int i = 0; i < count; i++, f += df, t += dt)
        to.set(JAVA_INT_UNALIGNED, t, from.get(JAVA_INT_UNALIGNED, f));
    }
  }
}
