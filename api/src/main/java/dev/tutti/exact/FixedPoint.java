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

  // The digits outside this range are 0. Everyday sums use a few, and loops visit only those.
  private int bottom = DIGITS;
  private int top = -1;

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
    use(digit, digit + 3);
    if (++additions == ADDITIONS_PER_CARRY) {
      normalize();
    }
  }

  /** Notes that the digits from {@code first} to below {@code end} have been written. */
  void use(int first, int end) {
    bottom = Math.min(bottom, first);
    top = Math.max(top, end - 1);
  }

  /** Whether the normalized number has digits other than those from first to below end. */
  boolean reachesBeyond(int first, int end) {
    return bottom < first || top >= end;
  }

  /** Makes every digit smaller than 2^32, and gives it the number's sign. */
  void normalize() {
    int first = bottom;
    int last = Math.min(top + 1, DIGITS - 1);
    long carry = 0;
    for (int i = first; i <= last; i++) {
      carry = (carry + digits[i]) >> DIGIT_BITS;
    }
    long sign = carry | 1; // What is carried out at the top is 0 or -1.
    additions = 0;
    bottom = DIGITS;
    top = -1;
    carry = 0;
    for (int i = first; i <= last; i++) {
      carry += sign * digits[i];
      digits[i] = sign * (carry & DIGIT_MASK);
      carry >>= DIGIT_BITS;
      if (digits[i] != 0) {
        use(i, i + 1);
      }
    }
  }

  /** Rounds to nearest, ties to even. An exact zero gives {@code zero}. */
  double round(Precision precision, double zero) {
    normalize();
    if (top < 0) {
      return zero;
    }
    int length = top * DIGIT_BITS + Long.SIZE - Long.numberOfLeadingZeros(Math.abs(digits[top]));
    int lastKept = Math.max(length - precision.bits, precision.leastExponent - LEAST_EXPONENT);
    long withHalf = bitsFrom(lastKept - 1);
    long kept = withHalf >> 1;
    if ((withHalf & 1) == 1 && ((kept & 1) == 1 || hasBitsBelow(lastKept - 1))) {
      kept++;
    }
    // This scaling is exact, or overflows.
    return Math.copySign(
        Math.scalb((double) kept, lastKept + LEAST_EXPONENT), (double) digits[top]);
  }

  private long bitsFrom(int position) {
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
    for (int i = digit - 1; i >= bottom && below == 0; i--) {
      below = digits[i];
    }
    return below != 0;
  }
}
