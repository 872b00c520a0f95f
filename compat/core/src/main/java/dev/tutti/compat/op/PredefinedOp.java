package dev.tutti.compat.op;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.compat.error.ErrorClass;

/** The standard's ops. Most are Tutti's own, and so give the bits that those give. */
@SuppressWarnings("ImmutableEnumChecker") // An op never changes.
public enum PredefinedOp implements MpiOp {
  MAX(Op.MAX),
  MIN(Op.MIN),
  SUM(Op.SUM),
  PROD(Op.PRODUCT),
  LAND(Op.LOGICAL_AND),
  BAND(Op.BIT_AND),
  LOR(Op.LOGICAL_OR),
  BOR(Op.BIT_OR),
  LXOR(Op.LOGICAL_XOR),
  BXOR(Op.BIT_XOR),
  MINLOC(Op.MIN_LOC),
  MAXLOC(Op.MAX_LOC);

  private final Op op;

  PredefinedOp(Op op) {
    this.op = op;
  }

  @Override
  public Op forItems(long count, TypeMap type) {
    if (this == MINLOC || this == MAXLOC) {
      if (type.pairValue == null) {
        throw ErrorClass.OP.error("%s needs a pair type, such as MPI.INT2", this);
      }
      return type.element == type.pairValue ? op : MixedPairs.op(this, type.pairValue);
    }
    if (type.isObjects || type.isMixed) {
      throw ErrorClass.OP.error(
          "%s cannot combine %s", this, type.isObjects ? "objects" : "elements of several types");
    }
    if (op.supports(type.element)) {
      return op;
    }
    if (type.element != ElementType.CHAR) {
      throw ErrorClass.OP.error("%s cannot combine %ss", this, type.element);
    }
    return Op.of(
        name(),
        ElementType.CHAR,
        1,
        (left, right, result) ->
            result.setChar(0, (char) ofChars(left.getChar(0), right.getChar(0))));
  }

  /** Tutti has no arithmetic on chars, but both originals have. */
  private int ofChars(char a, char b) {
    return switch (this) {
      case SUM -> a + b;
      case PROD -> a * b;
      case BAND -> a & b;
      case BOR -> a | b;
      case BXOR -> a ^ b;
      case LAND -> a != 0 && b != 0 ? 1 : 0;
      case LOR -> a != 0 || b != 0 ? 1 : 0;
      case LXOR -> (a != 0) != (b != 0) ? 1 : 0;
      case MAX, MIN, MINLOC, MAXLOC -> throw new AssertionError(this);
    };
  }
}
