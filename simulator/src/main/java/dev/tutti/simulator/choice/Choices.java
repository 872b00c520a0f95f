package dev.tutti.simulator.choice;

import java.util.List;
import java.util.function.IntUnaryOperator;

/** Makes every choice of a run. The same answers in the same order give the same run. */
public interface Choices {
  /** The plain schedule: the first answer to everything. */
  Choices PLAIN = (_, _, _) -> 0;

  /** From {@link #pick}: the rest of this run is of no interest. */
  int ABANDON = -1;

  /** What is being chosen. Answer 0 is the strictest or plainest. */
  enum Choice {
    /** Which {@link Move} is made when no rank can run. */
    MOVE('m'),
    /** Whether a send completes (1) without waiting for its receive. */
    BUFFER('b'),
    /** Whether ranks may leave a collective (1) before all have started it. */
    RUN_AHEAD('c'),
    /** Whether asynchronous receives are matched only by moves (1), so that a cancel can win. */
    LATE_MATCHING('l'),
    /** Whether a message inside a collective waits (1) for its receive. */
    INTERNAL_RENDEZVOUS('i'),
    /** Which of the ranks that can run goes next. */
    NEXT_RANK('r'),
    /** Which sender's oldest packet a rank takes in next. */
    NEXT_SENDER('s'),
    /** Whether blocking calls take the fast path (1), as on shared memory. */
    FAST_LANE('f'),
    /** Whether collectives take the algorithms for too few cores (1). */
    CROWDED('w'),
    /** Whether {@code comm.allocate} gives memory that all ranks reach (1). */
    SHARED_MEMORY('h');

    /** Its name in a replay token. */
    final char letter;

    Choice(char letter) {
      this.letter = letter;
    }
  }

  /**
   * Answers with a number below {@code options}, which is at least 2.
   *
   * @param rank whose send it is, for {@link Choice#BUFFER}; otherwise 0
   */
  int choose(Choice choice, int rank, int options);

  /** Picks one of the moves, of which the first is the plain one and is not optional. */
  default int pick(List<Move> moves) {
    return among(Choice.MOVE, moves.size());
  }

  /** Picks one of the ranks that can run, of which there are at least 2. */
  default int pickRank(int count, IntUnaryOperator rankAt) {
    return choose(Choice.NEXT_RANK, 0, count);
  }

  /** Like {@link #choose}, but asks only if there is a choice. */
  default int among(Choice choice, int options) {
    return options == 1 ? 0 : choose(choice, 0, options);
  }

  /** Answers a question of yes or no. */
  default boolean whether(Choice choice, int rank) {
    return choose(choice, rank, 2) == 1;
  }
}
