package dev.tutti.exact;

/**
 * A number wide enough for any sum of products of doubles: the sum of {@code digits[i] × 2^(32 i +
 * LEAST_EXPONENT)}. Digits are signed and have 31 bits to spare, so adding needs no carries.
 */
final class FixedPoint {
  private static final int DIGIT_BITS = 32;
  private static final long DIGIT_MASK = (1L << DIGIT_BITS) - 1;
  private static final int ADDITIONS_PER_CARRY = 1 << 30;

  // Products reach from 2^-2148 to 2^2048. Above is room for 2^96 of them.
  private static final int LEAST_EXPONENT = -2176;
  private static final int DIGITS = digitOf(2048 + 96) + 1;

  final long[] digits = new long[DIGITS];
  private int additions;

  /** The digit that holds the bit of value 2^exponent. */
  static int digitOf(int exponent) {
    return (exponent - LEAST_EXPONENT) / DIGIT_BITS;
  }

  /** Adds {@code magnitude × 2^exponent}, which is unsigned, with the sign of {@code sign}. */
  void add(long magnitude, int exponent, long sign) {
    int digit = digitOf(exponent);
    int shift = exponent & (DIGIT_BITS - 1);
    long factor = (sign >> 63) | 1;
    long upper = magnitude >>> (DIGIT_BITS - shift);
    digits[digit] += factor * ((magnitude << shift) & DIGIT_MASK);
    digits[digit + 1] += factor * (upper & DIGIT_MASK);
    digits[digit + 2] += factor * (upper >>> DIGIT_BITS);
    if (++additions == ADDITIONS_PER_CARRY) {
      normalize();
    }
  }

  /**
   * Makes every digit smaller than 2^32, and gives it the number's sign.
   *
   * @return the highest digit that is not 0, or -1
   */
  int normalize() {
    additions = 0;
    int top = DIGITS - 1;
    while (top >= 0 && digits[top] == 0) {
      top--;
    }
    int bottom = 0;
    while (bottom < top && digits[bottom] == 0) {
      bottom++;
    }
    top = Math.min(top + 1, DIGITS - 1);
    if (carry(bottom, top) < 0) {
      negate(bottom, top);
      carry(bottom, top);
      negate(bottom, top);
    }
    while (top >= 0 && digits[top] == 0) {
      top--;
    }
    return top;
  }

  /** Rounds to nearest, ties to even. An exact zero gives {@code zero}. */
  double round(Precision precision, double zero) {
    int top = normalize();
    if (top < 0) {
      return zero;
    }
    int length = top * DIGIT_BITS + Long.SIZE - Long.numberOfLeadingZeros(Math.abs(digits[top]));
    int lastKept = Math.max(length - precision.bits, precision.leastExponent - LEAST_EXPONENT);
    long withHalf = bitsFrom(lastKept - 1, top);
    long kept = withHalf >> 1;
    if ((withHalf & 1) == 1 && ((kept & 1) == 1 || hasBitsBelow(lastKept - 1))) {
      kept++;
    }
    // This scaling is exact, or overflows.
    return Math.copySign(
        Math.scalb((double) kept, lastKept + LEAST_EXPONENT), (double) digits[top]);
  }

  /** Leaves the digits below {@code top} in 0..2^32-1, and returns that one. */
  private long carry(int bottom, int top) {
    for (int i = bottom; i < top; i++) {
      digits[i + 1] += digits[i] >> DIGIT_BITS;
      digits[i] &= DIGIT_MASK;
    }
    return digits[top];
  }

  private void negate(int bottom, int top) {
    for (int i = bottom; i <= top; i++) {
      digits[i] = -digits[i];
    }
  }

  private long bitsFrom(int position, int top) {
    long bits = 0;
    for (int i = position / DIGIT_BITS; i <= top; i++) {
      int shift = i * DIGIT_BITS - position;
      bits |= shift < 0 ? Math.abs(digits[i]) >> -shift : Math.abs(digits[i]) << shift;
    }
    return bits;
  }

  private boolean hasBitsBelow(int position) {
    int digit = position / DIGIT_BITS;
    long below = Math.abs(digits[digit]) & ((1L << (position % DIGIT_BITS)) - 1);
    for (int i = digit - 1; i >= 0 && below == 0; i--) {
      below = digits[i];
    }
    return below != 0;
  }
}
