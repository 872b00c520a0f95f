package dev.tutti.compat.op;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.tutti.ElementType;
import dev.tutti.Op;
import java.lang.foreign.MemorySegment;

/** MINLOC and MAXLOC for packed pairs whose location is an int and whose value is not. */
final class MixedPairs {
  private MixedPairs() {}

  static Op op(PredefinedOp kind, ElementType value) {
    boolean isMinimum = kind == PredefinedOp.MINLOC;
    return Op.of(
        kind.name(),
        ElementType.BYTE,
        value.bytes() + Integer.BYTES,
        (left, right, result) -> {
          MemorySegment a = left.segment();
          MemorySegment b = right.segment();
          int order = compare(value, a, b, isMinimum);
          if (order == 0 ? location(b) < location(a) : order > 0) {
            right.copyTo(result);
          }
        });
  }

  /** Below 0 if the first value wins. As with {@link Op#MIN_LOC}, a NaN always does. */
  private static int compare(
      ElementType value, MemorySegment a, MemorySegment b, boolean isMinimum) {
    if (!value.isFloatingPoint()) {
      int order = Long.compare(integer(value, a), integer(value, b));
      return isMinimum ? order : -order;
    }
    double sign = isMinimum ? -1 : 1;
    return Double.compare(sign * real(value, b), sign * real(value, a));
  }

  private static long integer(ElementType value, MemorySegment pair) {
    return value == ElementType.SHORT
        ? pair.get(JAVA_SHORT_UNALIGNED, 0)
        : pair.get(JAVA_LONG_UNALIGNED, 0);
  }

  private static double real(ElementType value, MemorySegment pair) {
    return value == ElementType.FLOAT
        ? pair.get(JAVA_FLOAT_UNALIGNED, 0)
        : pair.get(JAVA_DOUBLE_UNALIGNED, 0);
  }

  private static int location(MemorySegment pair) {
    return pair.get(JAVA_INT_UNALIGNED, pair.byteSize() - Integer.BYTES);
  }
}
