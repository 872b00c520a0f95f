package dev.tutti.compat.comm;

import dev.tutti.Communicator;
import dev.tutti.compat.error.MpiError;
import dev.tutti.compat.group.MpiGroup;
import java.util.stream.IntStream;

/**
 * The numbers that a dialect gives to the standard's constants, and what else it decides.
 *
 * @param areErrorsFatal what the error handlers start as
 * @param unbufferedBytes how long a buffered send may be with no buffer attached
 * @param copiesAsyncSends whether a program may change a buffer as soon as its send has started
 */
public record Dialect(
    int anySource,
    int anyTag,
    int nullProcess,
    int undefined,
    boolean areErrorsFatal,
    int unbufferedBytes,
    boolean copiesAsyncSends) {
  /** A rank of Tutti's as the program knows it. */
  public int rankForProgram(int rank) {
    return switch (rank) {
      case Communicator.NO_RANK -> nullProcess;
      case Communicator.ANY_SOURCE -> anySource;
      default -> rank;
    };
  }

  public int tagForProgram(int tag) {
    return tag == Communicator.ANY_TAG ? anyTag : tag;
  }

  /** The ranks in one group of the processes that have these ranks in another. */
  public int[] translate(MpiGroup from, int[] ranks, MpiGroup to) {
    return IntStream.of(MpiError.atLeast(0, ranks, "ranks"))
        .map(rank -> rank == nullProcess ? rank : orUndefined(from.translate(rank, to)))
        .toArray();
  }

  /** A rank, an index or a count, or {@code UNDEFINED} if it is below 0 or too large. */
  public int orUndefined(long number) {
    return number < 0 || number > Integer.MAX_VALUE ? undefined : (int) number;
  }
}
