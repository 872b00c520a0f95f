package mpi;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** Reads and writes one number of {@link MPI#DOUBLE_COMPLEX} in place. An index counts numbers. */
public final class DoubleComplex {
  private final DoubleBuffer parts;

  private DoubleComplex(DoubleBuffer parts) {
    this.parts = parts;
  }

  public static DoubleComplex get(DoubleBuffer buffer) {
    return get(buffer, 0);
  }

  public static DoubleComplex get(DoubleBuffer buffer, int index) {
    return new DoubleComplex(MPI.slice(buffer, 2 * index));
  }

  public static DoubleComplex get(double[] array) {
    return get(array, 0);
  }

  public static DoubleComplex get(double[] array, int index) {
    return get(DoubleBuffer.wrap(array), index);
  }

  public static DoubleComplex get(ByteBuffer buffer) {
    return get(buffer, 0);
  }

  public static DoubleComplex get(ByteBuffer buffer, int index) {
    return get(buffer.asDoubleBuffer(), index);
  }

  public double getReal() {
    return parts.get(0);
  }

  public double getImag() {
    return parts.get(1);
  }

  public void putReal(double real) {
    parts.put(0, real);
  }

  public void putImag(double imaginary) {
    parts.put(1, imaginary);
  }

  /** The buffer from this number on. */
  public DoubleBuffer getBuffer() {
    return parts;
  }
}
