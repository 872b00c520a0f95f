package dev.tutti.testing.program;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.testing.memory.Bits;
import dev.tutti.testing.model.ModelOp;
import dev.tutti.testing.model.Values;
import java.util.Arrays;
import java.util.List;

/** The ops that programs use, each as the library has it and as the model does. */
public enum TestOp {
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

  /** Whether the op can combine elements of the type. */
  public boolean supports(ElementType type) {
    boolean isLogical = name().startsWith("LOGICAL");
    boolean isArithmetic = this == SUM || this == PRODUCT;
    boolean isExtreme = this == MIN || this == MAX;
    return this == SKEW
        || this == WIDE
        || switch (type) {
          case BYTE, SHORT, INT, LONG -> true;
          case FLOAT, DOUBLE -> !isLogical && !name().startsWith("BIT");
          case BOOLEAN -> isLogical;
          case CHAR -> isExtreme;
          case FLOAT16, BFLOAT16 -> isArithmetic || isExtreme;
          case COMPLEX_FLOAT, COMPLEX_DOUBLE -> isArithmetic;
        };
  }

  /** The number of elements in an item. */
  public int width() {
    return switch (this) {
      case MIN_LOC, MAX_LOC -> 2;
      case WIDE -> 3;
      default -> 1;
    };
  }

  /** The op to give a communicator. */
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
      case SKEW -> librarySkew(type).withIdentity(sevens(type).toSpan());
      case WIDE -> withoutIdentity(type).withIdentity(sevens(type).toSpan());
    };
  }

  /** The op to give the model. */
  public ModelOp inModel(ElementType type) {
    return switch (this) {
      case SKEW -> ModelOp.of(1, TestOp::skew).withIdentity(sevens(type));
      case WIDE -> ModelOp.of(3, TestOp::wide).withIdentity(sevens(type));
      default -> ModelOp.of(inLibrary(type));
    };
  }

  /** The op as a user's function of items, which has no identity. */
  public Op withoutIdentity(ElementType type) {
    ModelOp model = inModel(type);
    return Op.of(
        name(),
        type,
        width(),
        (left, right, result) ->
            model.apply(Values.of(left), Values.of(right)).toSpan().copyTo(result));
  }

  private Op librarySkew(ElementType type) {
    return switch (type) {
      case INT -> Op.ofInts("skew", (a, b) -> 2 * a - b);
      case LONG -> Op.ofLongs("skew", (a, b) -> 2 * a - b);
      case FLOAT -> Op.ofFloats("skew", (a, b) -> 2 * a - b);
      case DOUBLE -> Op.ofDoubles("skew", (a, b) -> 2 * a - b);
      default -> withoutIdentity(type); // A function of items suits every type.
    };
  }

  /** No true identity, so that one that is folded in by mistake shows. */
  private Values sevens(ElementType type) {
    long seven = Bits.ofNumber(type, 7);
    return Values.ofBits(type, seven, 0, seven, seven, 0, seven).slice(0, width());
  }

  private static Values skew(Values left, Values right) {
    long[] a = left.bits();
    long[] b = right.bits();
    Arrays.setAll(a, part -> skew(left.type(), a[part], b[part]));
    return Values.ofBits(left.type(), a);
  }

  private static long skew(ElementType type, long a, long b) {
    if (!type.isFloatingPoint()) {
      return 2 * a - b;
    }
    double twice = Bits.real(type, Bits.ofNumber(type, 2 * Bits.real(type, a)));
    return Bits.ofNumber(type, twice - Bits.real(type, b));
  }

  private static Values wide(Values left, Values right) {
    return Values.concat(
        List.of(
            skew(left.slice(0, 1), right.slice(1, 1)),
            skew(right.slice(2, 1), left.slice(1, 1)),
            skew(left.slice(2, 1), right.slice(0, 1))));
  }
}
