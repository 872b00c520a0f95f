package dev.tutti.testing.model;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.testing.memory.Bits;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** A built-in op on one element type, in plain Java. */
record BuiltIn(Op.Kind kind, ElementType type) {
  Values identity() {
    long least = type == ElementType.CHAR ? 0 : 1L << (8 * type.bytes() - 1);
    long highest = number(Double.POSITIVE_INFINITY, least - 1);
    long lowest = number(Double.NEGATIVE_INFINITY, least);
    return new Values(
        type,
        switch (kind) {
          case SUM, BIT_OR, BIT_XOR, LOGICAL_OR, LOGICAL_XOR -> Bits.element(type, 0);
          case PRODUCT, LOGICAL_AND -> Bits.element(type, 1);
          case MIN -> new long[] {highest};
          case MAX -> new long[] {lowest};
          case BIT_AND -> new long[] {-1};
          case MIN_LOC -> new long[] {highest, highest};
          case MAX_LOC -> new long[] {lowest, highest};
          case USER -> throw new IllegalStateException("a user's op is not built in");
        });
  }

  Values apply(Values left, Values right) {
    long[] a = left.bits;
    long[] b = right.bits;
    long[] result = new long[a.length];
    if (kind == Op.Kind.MIN_LOC || kind == Op.Kind.MAX_LOC) {
      for (int at = 0; at < a.length; at += 2) {
        System.arraycopy(leftWins(a, b, at) ? a : b, at, result, at, 2);
      }
    } else if (kind == Op.Kind.PRODUCT && Bits.parts(type) == 2) {
      for (int at = 0; at < a.length; at += 2) {
        result[at] = plus(element(a[at], b[at]), element(a[at + 1], b[at + 1]), -1);
        result[at + 1] = plus(element(a[at], b[at + 1]), element(a[at + 1], b[at]), 1);
      }
    } else {
      for (int at = 0; at < a.length; at++) {
        result[at] = element(a[at], b[at]);
      }
    }
    return new Values(type, result);
  }

  // A float sum or product computed in double and then rounded is the float result.
  private long element(long a, long b) {
    return switch (kind) {
      case SUM -> arithmetic(a, b, (x, y) -> x + y, (x, y) -> x + y);
      case PRODUCT -> arithmetic(a, b, (x, y) -> x * y, (x, y) -> x * y);
      case MIN, MIN_LOC -> arithmetic(a, b, Math::min, Math::min);
      case MAX, MAX_LOC -> arithmetic(a, b, Math::max, Math::max);
      case BIT_AND -> a & b;
      case BIT_OR -> a | b;
      case BIT_XOR -> a ^ b;
      case LOGICAL_AND -> a != 0 && b != 0 ? 1 : 0;
      case LOGICAL_OR -> a != 0 || b != 0 ? 1 : 0;
      case LOGICAL_XOR -> (a != 0) != (b != 0) ? 1 : 0;
      case USER -> throw new IllegalStateException("a user's op is not built in");
    };
  }

  private long plus(long a, long b, int sign) {
    return Bits.ofNumber(type, Bits.real(type, a) + sign * Bits.real(type, b));
  }

  private boolean leftWins(long[] a, long[] b, int at) {
    if (a[at] != b[at]) {
      return element(a[at], b[at]) == a[at];
    }
    return type.isFloatingPoint()
        ? Double.compare(Bits.real(type, a[at + 1]), Bits.real(type, b[at + 1])) <= 0
        : a[at + 1] <= b[at + 1];
  }

  private long arithmetic(long a, long b, DoubleBinaryOperator reals, LongBinaryOperator integers) {
    return type.isFloatingPoint()
        ? Bits.ofNumber(type, reals.applyAsDouble(Bits.real(type, a), Bits.real(type, b)))
        : Bits.ofNumber(type, integers.applyAsLong(a, b));
  }

  private long number(double real, long integer) {
    return type.isFloatingPoint() ? Bits.ofNumber(type, real) : Bits.ofNumber(type, integer);
  }
}
