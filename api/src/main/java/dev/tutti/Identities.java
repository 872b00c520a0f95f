package dev.tutti;

import java.util.EnumMap;
import java.util.Map;

/** The identity items of the built-in ops. */
final class Identities {
  private Identities() {}

  static Map<ElementType, Span> of(Op.Kind kind) {
    Map<ElementType, Span> identities = new EnumMap<>(ElementType.class);
    for (ElementType type : ElementType.values()) {
      long[] bits =
          switch (kind) {
            case PRODUCT, LOGICAL_AND -> new long[] {one(type)};
            case MIN -> new long[] {highest(type)};
            case MAX -> new long[] {lowest(type)};
            case BIT_AND -> new long[] {-1};
            case MIN_LOC -> new long[] {highest(type), highest(type)};
            case MAX_LOC -> new long[] {lowest(type), highest(type)};
            default -> new long[] {0};
          };
      Span item = Span.zeros(type, bits.length);
      for (int i = 0; i < bits.length; i++) {
        item.setBits(type, i, bits[i]);
      }
      identities.put(type, readOnlyCopy(item));
    }
    return identities;
  }

  static Span readOnlyCopy(Span item) {
    return Span.of(item.copy().segment().asReadOnly(), item.type());
  }

  private static long one(ElementType type) {
    return type.isFloatingPoint() ? floatingBits(type, 1) : 1;
  }

  private static long highest(ElementType type) {
    return type.isFloatingPoint()
        ? floatingBits(type, Float.POSITIVE_INFINITY)
        : Long.MAX_VALUE >> (Long.SIZE - Byte.SIZE * type.bytes());
  }

  private static long lowest(ElementType type) {
    return type.isFloatingPoint() ? floatingBits(type, Float.NEGATIVE_INFINITY) : ~highest(type);
  }

  private static long floatingBits(ElementType type, float value) {
    return type == ElementType.FLOAT
        ? Float.floatToRawIntBits(value)
        : Double.doubleToRawLongBits(value);
  }
}
