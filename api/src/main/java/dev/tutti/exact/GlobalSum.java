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
  private static final int END_DIGIT = FixedPoint.digitOf(192);
  private static final int DIGITS = END_DIGIT - FIRST_DIGIT;

  // After the digits come counts of ranks: one for each kind of term, then these.
  private static final int HAS_OTHER_DIGITS = DIGITS + Accumulator.KINDS;
  private static final int FLAG = HAS_OTHER_DIGITS + 1;

  private GlobalSum() {}

  /** Gives every accumulator the total, and returns how many ranks raised the flag. */
  static long allreduce(Communicator comm, Accumulator accumulator, boolean flag) {
    FixedPoint finite = accumulator.finite;
    long[] message = new long[FLAG + 1];
    finite.normalize();
    System.arraycopy(finite.digits, FIRST_DIGIT, message, 0, DIGITS);
    for (int kind = 0; kind < Accumulator.KINDS; kind++) {
      message[DIGITS + kind] = (accumulator.seen >> kind) & 1;
    }
    message[HAS_OTHER_DIGITS] = finite.reachesBeyond(FIRST_DIGIT, END_DIGIT) ? 1 : 0;
    message[FLAG] = flag ? 1 : 0;

    comm.allreduce(Span.of(message), Op.SUM);
    if (message[HAS_OTHER_DIGITS] > 0) {
      Arrays.fill(finite.digits, FIRST_DIGIT, END_DIGIT, 0);
      comm.allreduce(Span.of(finite.digits), Op.SUM);
      finite.use(0, finite.digits.length);
    }

    System.arraycopy(message, 0, finite.digits, FIRST_DIGIT, DIGITS);
    finite.use(FIRST_DIGIT, END_DIGIT);
    finite.normalize();
    for (int kind = 0; kind < Accumulator.KINDS; kind++) {
      accumulator.seen |= Long.signum(message[DIGITS + kind]) << kind;
    }
    return message[FLAG];
  }
}
