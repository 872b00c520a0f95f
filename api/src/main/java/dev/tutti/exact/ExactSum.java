package dev.tutti.exact;

import dev.tutti.Communicator;
import dev.tutti.Span;

/**
 * A running sum that makes no rounding error until it is read, for terms that come in several parts
 * or on one rank only. One thread at a time may use it.
 *
 * <p>Finite terms and their products never overflow or underflow; only reading rounds, to nearest
 * with ties to even. As in IEEE addition, a NaN or infinities of both signs give NaN, another
 * infinity gives itself, and an exact zero is -0.0 only if every term was. Zero times infinity is
 * NaN. The sum of nothing is 0.0.
 */
public final class ExactSum {
  private final Accumulator accumulator = new Accumulator();

  /** A sum of nothing. */
  public ExactSum() {}

  /** Adds one term, and returns this sum. */
  public ExactSum add(double value) {
    accumulator.add(value);
    return this;
  }

  /** Adds the doubles or floats of a span, and returns this sum. */
  public ExactSum add(Span values) {
    Terms.refuse("ExactSum.add", Terms.problemWith(values));
    Terms.add(values, accumulator);
    return this;
  }

  /** Adds the exact product, and returns this sum. */
  public ExactSum addProduct(double x, double y) {
    accumulator.addProduct(x, y);
    return this;
  }

  /** Adds the exact products of two spans of one type and length, and returns this sum. */
  public ExactSum addProducts(Span x, Span y) {
    Terms.refuse("ExactSum.addProducts", Terms.problemWith(x, y));
    Terms.addProducts(x, y, accumulator);
    return this;
  }

  /** Collectively replaces each rank's sum with the exact total of all, and returns this sum. */
  public ExactSum allreduce(Communicator comm) {
    allreduceAndCount(comm.calledAs("ExactSum.allreduce"), false);
    return this;
  }

  /** The nearest double. More terms may follow. */
  public double doubleValue() {
    return accumulator.round(Precision.DOUBLE);
  }

  /** The nearest float, which {@code (float) doubleValue()} need not be. */
  public float floatValue() {
    return (float) accumulator.round(Precision.FLOAT);
  }

  /** The nearest double, as text. */
  @Override
  public String toString() {
    return Double.toString(doubleValue());
  }

  /** Also returns how many ranks raised the flag, at no extra message. */
  long allreduceAndCount(Communicator comm, boolean flag) {
    return GlobalSum.allreduce(comm, accumulator, flag);
  }
}
