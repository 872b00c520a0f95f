package dev.tutti.testing.model;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.testing.memory.Bits;
import java.util.Arrays;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** The model's counterpart of an {@link Op}. It never calls the library's arithmetic. */
public final class ModelOp {
  private final int width;
  private final BinaryOperator<Values> itemByItem;
  private final Function<ElementType, Values> identityItem;
  private final boolean isBuiltIn;

  private ModelOp(
      int width,
      BinaryOperator<Values> itemByItem,
      Function<ElementType, Values> identityItem,
      boolean isBuiltIn) {
    this.isBuiltIn = isBuiltIn;
    this.width = width;
    this.itemByItem = itemByItem;
    this.identityItem = identityItem;
  }

  /** The model of a built-in op, such as {@link Op#SUM}. */
  public static ModelOp of(Op builtIn) {
    if (builtIn.kind() == Op.Kind.USER) {
      throw new IllegalArgumentException(
          "ModelOp.of: " + builtIn + " is not built in; give its width and function instead");
    }
    Function<ElementType, BuiltIn> on =
        type -> {
          if (!builtIn.supports(type)) {
            throw new IllegalArgumentException(builtIn + " cannot combine " + type + "s");
          }
          return new BuiltIn(builtIn.kind(), type);
        };
    return new ModelOp(
        builtIn.width(),
        (left, right) -> on.apply(left.type()).apply(left, right),
        on.andThen(BuiltIn::identity),
        /* isBuiltIn= */ true);
  }

  /** The model of your own op, from a function of two items of {@code width} elements. */
  public static ModelOp of(int width, BinaryOperator<Values> combine) {
    if (width < 1) {
      throw new IllegalArgumentException("ModelOp.of: width " + width + " is below 1");
    }
    return new ModelOp(
        width,
        (left, right) -> {
          Values result = Values.zeros(left.type(), left.length());
          for (int at = 0; at < left.length(); at += width) {
            Values item = combine.apply(left.slice(at, width), right.slice(at, width));
            result.put(at, requireItem(item, left.type(), width), 0, width);
          }
          return result;
        },
        type -> {
          throw new IllegalArgumentException("the op has no identity; call withIdentity");
        },
        /* isBuiltIn= */ false);
  }

  /** This op with the item that stands for a reduction of nothing. */
  public ModelOp withIdentity(Values item) {
    return new ModelOp(width, itemByItem, type -> requireItem(item, type, width), isBuiltIn);
  }

  /** The number of elements in an item. */
  public int width() {
    return width;
  }

  /** {@code left op right}, item by item. */
  public Values apply(Values left, Values right) {
    if (left.type() != right.type()
        || left.length() != right.length()
        || left.length() % width != 0) {
      throw new IllegalArgumentException(
          "apply: %s and %s need one type and length, in items of %d"
              .formatted(left, right, width));
    }
    return itemByItem.apply(left, right);
  }

  /** The identity item, repeated to fill so many elements. */
  public Values identity(ElementType type, int length) {
    long[] item = identityItem.apply(type).bits;
    long[] bits = new long[length * Bits.parts(type)];
    Arrays.setAll(bits, at -> item[at % item.length]);
    return new Values(type, bits);
  }

  /** What a sequence of combinations computes in, before its result is rounded to the type. */
  ElementType workingType(ElementType type) {
    return isBuiltIn && width == 1 && Bits.isHalf(type) ? ElementType.FLOAT : type;
  }

  private static Values requireItem(Values item, ElementType type, int width) {
    if (item.type() != type || item.length() != width) {
      throw new IllegalArgumentException(
          "an item of the op is %d %ss, not %s".formatted(width, type, item));
    }
    return item;
  }
}
