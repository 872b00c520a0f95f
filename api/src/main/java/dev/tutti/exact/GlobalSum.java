package dev.tutti.exact;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import java.util.Arrays;

/**
 * Adds up the ranks' accumulators, as integers. One short message carries the digits of everyday
 * magnitudes; the others follow only if some rank has any.
 */
final class GlobalSum {
  private static final int FIRST_DIGIT = FixedPoint.digitOf(-384);
  private static final int DIGITS = FixedPoint.digitOf(192) - FIRST_DIGIT;

  // After the digits come counts of ranks: one for each kind of term, then these.
  private static final int HAS_OTHER_DIGITS = DIGITS + Accumulator.KINDS;
  private static final int FLAG = HAS_OTHER_DIGITS + 1;

  private GlobalSum() {}

  /** Gives every accumulator the total, and returns how many ranks raised the flag. */
  static long allreduce(Communicator comm, Accumulator accumulator, boolean flag) {
    long[] digits = accumulator.finite.digits;
    long[] message = new long[FLAG + 1];
    accumulator.finite.normalize();
    System.arraycopy(digits, FIRST_DIGIT, message, 0, DIGITS);
    for (int kind = 0; kind < Accumulator.KINDS; kind++) {
      message[DIGITS + kind] = (accumulator.seen >> kind) & 1;
    }
    Arrays.fill(digits, FIRST_DIGIT, FIRST_DIGIT + DIGITS, 0);
    message[HAS_OTHER_DIGITS] = isZero(digits) ? 0 : 1;
    message[FLAG] = flag ? 1 : 0;

    comm.allreduce(Span.of(message), Op.SUM);
    if (message[HAS_OTHER_DIGITS] > 0) {
      comm.allreduce(Span.of(digits), Op.SUM);
    }

    System.arraycopy(message, 0, digits, FIRST_DIGIT, DIGITS);
    accumulator.finite.normalize();
    for (int kind = 0; kind < Accumulator.KINDS; kind++) {
      accumulator.seen |= Long.signum(message[DIGITS + kind]) << kind;
    }
    return message[FLAG];
  }

  private static boolean isZero(long[] digits) {
    long any = 0;
    for (long digit : digits) {
      any |= digit;
    }
    return any == 0;
  }
}
