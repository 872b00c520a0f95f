package dev.tutti.properties.support;

import dev.tutti.ElementType;
import dev.tutti.Op;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** Each op as the library has it, and again in plain Java on one item. */
public enum ModelOp {
  SUM,
  PRODUCT,
  MIN,
  MAX,
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  LOGICAL_AND,
  LOGICAL_OR,
  LOGICAL_XOR,
  MIN_LOC,
  MAX_LOC,
  /** 2a - b. It is neither commutative nor associative, so only the right tree gives the result. */
  SKEW,
  /** Likewise, on items of three elements. */
  WIDE;

  public boolean supports(ElementType type) {
    return !type.isFloatingPoint() || !(name().startsWith("BIT") || name().startsWith("LOGICAL"));
  }

  public int width() {
    return switch (this) {
      case MIN_LOC, MAX_LOC -> 2;
      case WIDE -> 3;
      default -> 1;
    };
  }

  public Op inLibrary(ElementType type) {
    return switch (this) {
      case SUM -> Op.SUM;
      case PRODUCT -> Op.PRODUCT;
      case MIN -> Op.MIN;
      case MAX -> Op.MAX;
      case BIT_AND -> Op.BIT_AND;
      case BIT_OR -> Op.BIT_OR;
      case BIT_XOR -> Op.BIT_XOR;
      case LOGICAL_AND -> Op.LOGICAL_AND;
      case LOGICAL_OR -> Op.LOGICAL_OR;
      case LOGICAL_XOR -> Op.LOGICAL_XOR;
      case MIN_LOC -> Op.MIN_LOC;
      case MAX_LOC -> Op.MAX_LOC;
      case SKEW -> skew(type).withIdentity(Bits.span(type, identity(type)));
      case WIDE -> byItem(type).withIdentity(Bits.span(type, identity(type)));
    };
  }

  public long[] identity(ElementType type) {
    long highest = number(type, Double.POSITIVE_INFINITY, (1L << (8 * type.bytes() - 1)) - 1);
    long lowest = number(type, Double.NEGATIVE_INFINITY, 1L << (8 * type.bytes() - 1));
    long seven = number(type, 7, 7);
    return switch (this) {
      case SUM, BIT_OR, BIT_XOR, LOGICAL_OR, LOGICAL_XOR -> new long[] {0};
      case PRODUCT, LOGICAL_AND -> new long[] {number(type, 1, 1)};
      case MIN -> new long[] {highest};
      case MAX -> new long[] {lowest};
      case BIT_AND -> new long[] {-1};
      case MIN_LOC -> new long[] {highest, highest};
      case MAX_LOC -> new long[] {lowest, highest};
      case SKEW -> new long[] {seven};
      case WIDE -> new long[] {seven, 0, seven};
    };
  }

  public long[] apply(ElementType type, long[] a, long[] b) {
    return switch (this) {
      case MIN_LOC -> located(type, MIN, a, b);
      case MAX_LOC -> located(type, MAX, a, b);
      case WIDE ->
          new long[] {
            SKEW.apply(type, a[0], b[1]), SKEW.apply(type, b[2], a[1]), SUM.apply(type, a[2], b[0])
          };
      default -> new long[] {apply(type, a[0], b[0])};
    };
  }

  // A float sum, difference or product computed in double and then rounded is the float result.
  private long apply(ElementType type, long a, long b) {
    return switch (this) {
      case SUM -> arithmetic(type, a, b, (x, y) -> x + y, (x, y) -> x + y);
      case PRODUCT -> arithmetic(type, a, b, (x, y) -> x * y, (x, y) -> x * y);
      case MIN -> arithmetic(type, a, b, Math::min, Math::min);
      case MAX -> arithmetic(type, a, b, Math::max, Math::max);
      case SKEW -> arithmetic(type, SUM.apply(type, a, a), b, (x, y) -> x - y, (x, y) -> x - y);
      case BIT_AND -> a & b;
      case BIT_OR -> a | b;
      case BIT_XOR -> a ^ b;
      case LOGICAL_AND -> a != 0 && b != 0 ? 1 : 0;
      case LOGICAL_OR -> a != 0 || b != 0 ? 1 : 0;
      case LOGICAL_XOR -> (a != 0) != (b != 0) ? 1 : 0;
      case MIN_LOC, MAX_LOC, WIDE -> throw new AssertionError(this + " has wider items");
    };
  }

  private static long[] located(ElementType type, ModelOp extreme, long[] a, long[] b) {
    if (a[0] != b[0]) {
      return extreme.apply(type, a[0], b[0]) == a[0] ? a : b;
    }
    int order =
        type.isFloatingPoint()
            ? Double.compare(Bits.real(type, a[1]), Bits.real(type, b[1]))
            : Long.compare(a[1], b[1]);
    return order <= 0 ? a : b;
  }

  private Op skew(ElementType type) {
    return switch (type) {
      case INT -> Op.ofInts("skew", (a, b) -> 2 * a - b);
      case LONG -> Op.ofLongs("skew", (a, b) -> 2 * a - b);
      case FLOAT -> Op.ofFloats("skew", (a, b) -> 2 * a - b);
      case DOUBLE -> Op.ofDoubles("skew", (a, b) -> 2 * a - b);
      case BYTE, SHORT -> byItem(type);
    };
  }

  /** As a user op, which has no identity. */
  public Op byItem(ElementType type) {
    return Op.of(
        name(),
        type,
        width(),
        (left, right, result) ->
            Bits.span(type, apply(type, Bits.read(left), Bits.read(right))).copyTo(result));
  }

  private static long arithmetic(
      ElementType type, long a, long b, DoubleBinaryOperator reals, LongBinaryOperator integers) {
    return number(
        type,
        reals.applyAsDouble(Bits.real(type, a), Bits.real(type, b)),
        integers.applyAsLong(a, b));
  }

  private static long number(ElementType type, double real, long integer) {
    return type.isFloatingPoint() ? Bits.ofReal(type, real) : Bits.ofInteger(type, integer);
  }
}
