package dev.tutti.toolkit.sort;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.toolkit.call.Call;
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** Turns keys of every type into longs that have the same order, and back. */
final class KeyCodes {
  private static final int MOST_KEYS = Integer.MAX_VALUE - 8;

  private KeyCodes() {}

  static long[] of(Call call, Span keys) {
    if (call.present(keys, "the span of keys").length() > MOST_KEYS) {
      throw call.invalid("%s is above the limit of %d keys on a rank".formatted(keys, MOST_KEYS));
    }
    if (keys.type() == ElementType.LONG) {
      return keys.toLongArray();
    }
    Span host = keys.isOnHost() ? keys : keys.copy();
    IntToLongFunction code =
        switch (keys.type()) {
          case BYTE -> host::getByte;
          case SHORT -> host::getShort;
          case INT -> host::getInt;
          case LONG -> host::getLong;
          case CHAR -> host::getChar;
          case BOOLEAN -> i -> host.getBoolean(i) ? 1 : 0;
          case FLOAT, FLOAT16, BFLOAT16 -> i -> ordered(Float.floatToIntBits(host.getFloat(i)));
          case DOUBLE -> i -> ordered(Double.doubleToLongBits(host.getDouble(i)));
          case COMPLEX_FLOAT, COMPLEX_DOUBLE ->
              throw call.invalid("the keys are " + keys + ", but complex numbers have no order");
        };
    long[] codes = new long[(int) keys.length()];
    Arrays.setAll(codes, code);
    return codes;
  }

  static Span toKeys(long[] codes, ElementType type) {
    if (type == ElementType.LONG) {
      return Span.of(codes);
    }
    Span keys = Span.zeros(type, codes.length);
    for (int i = 0; i < codes.length; i++) {
      switch (type) {
        case BYTE -> keys.setByte(i, (byte) codes[i]);
        case SHORT -> keys.setShort(i, (short) codes[i]);
        case INT -> keys.setInt(i, (int) codes[i]);
        case CHAR -> keys.setChar(i, (char) codes[i]);
        case BOOLEAN -> keys.setBoolean(i, codes[i] != 0);
        case DOUBLE -> keys.setDouble(i, Double.longBitsToDouble(ordered(codes[i])));
        default -> keys.setFloat(i, Float.intBitsToFloat(ordered((int) codes[i])));
      }
    }
    return keys;
  }

  // Reversing the order of the negative numbers is its own inverse.
  private static int ordered(int bits) {
    return bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
  }

  private static long ordered(long bits) {
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }
}
