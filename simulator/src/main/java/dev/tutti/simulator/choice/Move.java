package dev.tutti.simulator.choice;

import java.util.Comparator;
import java.util.function.Supplier;

/**
 * One way for a run to go on when no rank can run. Whatever depends on timing waits for such a
 * moment, so that every alternative is known when one is chosen.
 *
 * @param turn how often this rank has had its way, which keeps the plain schedule fair
 * @param misses for a miss, how often the same poll has missed before
 * @param nanos the virtual time at which it can happen
 * @param story says what it does
 */
public record Move(
    Key key, long turn, int misses, long nanos, Runnable action, Supplier<String> story) {
  /** The plain order. It does not depend on the order in which the ranks ran. */
  public static final Comparator<Move> PLAIN_ORDER =
      Comparator.comparingInt(Move::precedence)
          .thenComparingLong(Move::turn)
          .thenComparingInt(move -> move.key.rank);

  public enum Kind {
    /** A receive or probe matches one sender's message. */
    MATCH,
    /** A test or a wait for any reports a completion, or a cancel goes ahead. */
    HIT,
    /** A test or probe reports nothing. */
    MISS,
    /** A send that waits for its receive is buffered after all. */
    BUFFER,
    /** A collective stops waiting for all its ranks. */
    RUN_AHEAD;

    public boolean isOptional() {
      return this == BUFFER || this == RUN_AHEAD;
    }
  }

  /** Identifies a move from one standstill to the next. */
  public record Key(Kind kind, int rank, long subject, int option) {}

  public boolean isMiss() {
    return key.kind == Kind.MISS;
  }

  /** Whether a transport may never do this, so that a program must not need it. */
  public boolean isOptional() {
    return key.kind.isOptional();
  }

  /** Whether it brings the program further. */
  public boolean isProgress() {
    return !isMiss() && !isOptional();
  }

  private int precedence() {
    return isOptional() ? 2 : isMiss() ? 1 : 0;
  }
}
