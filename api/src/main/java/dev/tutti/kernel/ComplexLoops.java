package dev.tutti.kernel;

import dev.tutti.ElementType;
import dev.tutti.Op.Kind;

/** Arithmetic on arrays of real and imaginary parts. Ranges count complex numbers. */
final class ComplexLoops {
  private ComplexLoops() {}

  static void combine(Kind kind, float[] a, float[] b, float[] r, int from, int to) {
    switch (kind) {
      case SUM -> {
        for (int i = 2 * from; i < 2 * to; i++) r[i] = a[i] + b[i];
      }
      case PRODUCT -> {
        for (int i = 2 * from; i < 2 * to; i += 2) {
          float real = a[i] * b[i] - a[i + 1] * b[i + 1];
          r[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
          r[i] = real;
        }
      }
      default -> throw Arithmetic.undefined(kind, ElementType.COMPLEX_FLOAT);
    }
  }

  static void combine(Kind kind, double[] a, double[] b, double[] r, int from, int to) {
    switch (kind) {
      case SUM -> {
        for (int i = 2 * from; i < 2 * to; i++) r[i] = a[i] + b[i];
      }
      case PRODUCT -> {
        for (int i = 2 * from; i < 2 * to; i += 2) {
          double real = a[i] * b[i] - a[i + 1] * b[i + 1];
          r[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
          r[i] = real;
        }
      }
      default -> throw Arithmetic.undefined(kind, ElementType.COMPLEX_DOUBLE);
    }
  }
}
