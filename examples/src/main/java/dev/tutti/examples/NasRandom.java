package dev.tutti.examples;

/** The random numbers of the NAS Parallel Benchmarks: x becomes x * 5^13 mod 2^46. */
final class NasRandom {
  private static final long SEED = 314_159_265;
  private static final long MULTIPLIER = 1_220_703_125;
  private static final long MODULUS = 1L << 46;

  private long state = SEED;

  /** The next draw, between 0 and 1. */
  double next() {
    state = multiply(state, MULTIPLIER);
    return (double) state / MODULUS;
  }

  /** Passes over draws in logarithmic time, so that a rank can start at its own share. */
  void skip(long draws) {
    long power = MULTIPLIER;
    for (long rest = draws; rest > 0; rest /= 2) {
      if (rest % 2 == 1) {
        state = multiply(state, power);
      }
      power = multiply(power, power);
    }
  }

  // Overflow loses only bits that the modulus drops anyway.
  private static long multiply(long a, long b) {
    return (a * b) & (MODULUS - 1);
  }
}
