package dev.tutti.kernel;

import dev.tutti.Op;
import dev.tutti.storage.Storage;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;

/** The loop around the function of a user's op. */
public interface UserKernel {
  /** Op's private field, since an accessor that this package could call would be public API. */
  VarHandle OF_OP = findField();

  /** Replaces the first {@code length} elements of the left tile with {@code left op right}. */
  void combine(Tiles tiles, int length);

  static UserKernel of(Op userOp) {
    return (UserKernel) OF_OP.get(userOp);
  }

  static UserKernel ofInts(IntBinaryOperator function) {
    return (tiles, length) -> {
      int[] left = (int[]) tiles.left.array();
      int[] right = (int[]) tiles.right.array();
      for (int i = 0; i < length; i++) left[i] = function.applyAsInt(left[i], right[i]);
    };
  }

  static UserKernel ofLongs(LongBinaryOperator function) {
    return (tiles, length) -> {
      long[] left = (long[]) tiles.left.array();
      long[] right = (long[]) tiles.right.array();
      for (int i = 0; i < length; i++) left[i] = function.applyAsLong(left[i], right[i]);
    };
  }

  static UserKernel ofFloats(Op.FloatBinaryOperator function) {
    return (tiles, length) -> {
      float[] left = (float[]) tiles.left.array();
      float[] right = (float[]) tiles.right.array();
      for (int i = 0; i < length; i++) left[i] = function.applyAsFloat(left[i], right[i]);
    };
  }

  static UserKernel ofDoubles(DoubleBinaryOperator function) {
    return (tiles, length) -> {
      double[] left = (double[]) tiles.left.array();
      double[] right = (double[]) tiles.right.array();
      for (int i = 0; i < length; i++) left[i] = function.applyAsDouble(left[i], right[i]);
    };
  }

  static UserKernel ofItems(int width, Op.Combiner combiner) {
    return (tiles, length) -> {
      Tiles.Items items = tiles.items(width);
      int parts = Storage.isPair(tiles.left.span().type()) ? 2 : 1;
      int size = parts * width;
      for (int i = 0; i < parts * length; i += size) {
        System.arraycopy(tiles.left.array(), i, items.left().array(), 0, size);
        System.arraycopy(tiles.left.array(), i, items.result().array(), 0, size);
        System.arraycopy(tiles.right.array(), i, items.right().array(), 0, size);
        combiner.combine(items.left().span(), items.right().span(), items.result().span());
        System.arraycopy(items.result().array(), 0, tiles.left.array(), i, size);
      }
    };
  }

  private static VarHandle findField() {
    try {
      return MethodHandles.privateLookupIn(Op.class, MethodHandles.lookup())
          .findVarHandle(Op.class, "userKernel", UserKernel.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Op has no field userKernel", e);
    }
  }
}
