package dev.tutti;

/** Sum, product, minimum, maximum and the bitwise ops: one plain loop per type and op. */
final class ArithmeticKernel implements Kernel {
  private final Op.Kind kind;

  ArithmeticKernel(Op.Kind kind) {
    this.kind = kind;
  }

  @Override
  public void combine(Tiles tiles, int length) {
    Object left = tiles.leftArray();
    Object right = tiles.rightArray();
    switch (tiles.left().type()) {
      case BYTE -> combine((byte[]) left, (byte[]) right, length);
      case SHORT -> combine((short[]) left, (short[]) right, length);
      case INT -> combine((int[]) left, (int[]) right, length);
      case LONG -> combine((long[]) left, (long[]) right, length);
      case FLOAT -> combine((float[]) left, (float[]) right, length);
      case DOUBLE -> combine((double[]) left, (double[]) right, length);
    }
  }

  private void combine(byte[] a, byte[] b, int length) {
    switch (kind) {
      case SUM -> {
        for (int i = 0; i < length; i++) a[i] = (byte) (a[i] + b[i]);
      }
      case PRODUCT -> {
        for (int i = 0; i < length; i++) a[i] = (byte) (a[i] * b[i]);
      }
      case MIN -> {
        for (int i = 0; i < length; i++) a[i] = (byte) Math.min(a[i], b[i]);
      }
      case MAX -> {
        for (int i = 0; i < length; i++) a[i] = (byte) Math.max(a[i], b[i]);
      }
      case BIT_AND -> {
        for (int i = 0; i < length; i++) a[i] = (byte) (a[i] & b[i]);
      }
      case BIT_OR -> {
        for (int i = 0; i < length; i++) a[i] = (byte) (a[i] | b[i]);
      }
      case BIT_XOR -> {
        for (int i = 0; i < length; i++) a[i] = (byte) (a[i] ^ b[i]);
      }
      default -> throw undefinedFor(ElementType.BYTE);
    }
  }

  private void combine(short[] a, short[] b, int length) {
    switch (kind) {
      case SUM -> {
        for (int i = 0; i < length; i++) a[i] = (short) (a[i] + b[i]);
      }
      case PRODUCT -> {
        for (int i = 0; i < length; i++) a[i] = (short) (a[i] * b[i]);
      }
      case MIN -> {
        for (int i = 0; i < length; i++) a[i] = (short) Math.min(a[i], b[i]);
      }
      case MAX -> {
        for (int i = 0; i < length; i++) a[i] = (short) Math.max(a[i], b[i]);
      }
      case BIT_AND -> {
        for (int i = 0; i < length; i++) a[i] = (short) (a[i] & b[i]);
      }
      case BIT_OR -> {
        for (int i = 0; i < length; i++) a[i] = (short) (a[i] | b[i]);
      }
      case BIT_XOR -> {
        for (int i = 0; i < length; i++) a[i] = (short) (a[i] ^ b[i]);
      }
      default -> throw undefinedFor(ElementType.SHORT);
    }
  }

  private void combine(int[] a, int[] b, int length) {
    switch (kind) {
      case SUM -> {
        for (int i = 0; i < length; i++) a[i] = a[i] + b[i];
      }
      case PRODUCT -> {
        for (int i = 0; i < length; i++) a[i] = a[i] * b[i];
      }
      case MIN -> {
        for (int i = 0; i < length; i++) a[i] = Math.min(a[i], b[i]);
      }
      case MAX -> {
        for (int i = 0; i < length; i++) a[i] = Math.max(a[i], b[i]);
      }
      case BIT_AND -> {
        for (int i = 0; i < length; i++) a[i] = a[i] & b[i];
      }
      case BIT_OR -> {
        for (int i = 0; i < length; i++) a[i] = a[i] | b[i];
      }
      case BIT_XOR -> {
        for (int i = 0; i < length; i++) a[i] = a[i] ^ b[i];
      }
      default -> throw undefinedFor(ElementType.INT);
    }
  }

  private void combine(long[] a, long[] b, int length) {
    switch (kind) {
      case SUM -> {
        for (int i = 0; i < length; i++) a[i] = a[i] + b[i];
      }
      case PRODUCT -> {
        for (int i = 0; i < length; i++) a[i] = a[i] * b[i];
      }
      case MIN -> {
        for (int i = 0; i < length; i++) a[i] = Math.min(a[i], b[i]);
      }
      case MAX -> {
        for (int i = 0; i < length; i++) a[i] = Math.max(a[i], b[i]);
      }
      case BIT_AND -> {
        for (int i = 0; i < length; i++) a[i] = a[i] & b[i];
      }
      case BIT_OR -> {
        for (int i = 0; i < length; i++) a[i] = a[i] | b[i];
      }
      case BIT_XOR -> {
        for (int i = 0; i < length; i++) a[i] = a[i] ^ b[i];
      }
      default -> throw undefinedFor(ElementType.LONG);
    }
  }

  private void combine(float[] a, float[] b, int length) {
    switch (kind) {
      case SUM -> {
        for (int i = 0; i < length; i++) a[i] = a[i] + b[i];
      }
      case PRODUCT -> {
        for (int i = 0; i < length; i++) a[i] = a[i] * b[i];
      }
      case MIN -> {
        for (int i = 0; i < length; i++) a[i] = Math.min(a[i], b[i]);
      }
      case MAX -> {
        for (int i = 0; i < length; i++) a[i] = Math.max(a[i], b[i]);
      }
      default -> throw undefinedFor(ElementType.FLOAT);
    }
  }

  private void combine(double[] a, double[] b, int length) {
    switch (kind) {
      case SUM -> {
        for (int i = 0; i < length; i++) a[i] = a[i] + b[i];
      }
      case PRODUCT -> {
        for (int i = 0; i < length; i++) a[i] = a[i] * b[i];
      }
      case MIN -> {
        for (int i = 0; i < length; i++) a[i] = Math.min(a[i], b[i]);
      }
      case MAX -> {
        for (int i = 0; i < length; i++) a[i] = Math.max(a[i], b[i]);
      }
      default -> throw undefinedFor(ElementType.DOUBLE);
    }
  }

  private IllegalArgumentException undefinedFor(ElementType type) {
    return new IllegalArgumentException(kind + " is not defined for " + type + "s");
  }
}
