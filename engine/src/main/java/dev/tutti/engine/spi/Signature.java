package dev.tutti.engine.spi;

import dev.tutti.TuttiException;
import java.util.Optional;

/**
 * One rank's view of a collective, for comparison with the others'. It stays valid after the call.
 */
public interface Signature {
  /** The kind, type, length, op and root as text, such as {@code reduce(int[4], SUM, root 0)}. */
  String call();

  /** The same under the name of the method that the program called, which may differ by rank. */
  default String callAsNamed() {
    return call();
  }

  /**
   * Whether ranks give counts per peer, so that {@link #sendsTo} and {@link #expectsFrom} matter.
   */
  boolean isUneven();

  /** How many elements of an uneven collective this rank has for the peer. */
  long sendsTo(int peer);

  /** How many elements of an uneven collective this rank expects from the peer. */
  long expectsFrom(int peer);

  /** The error if this rank and another made different calls, or disagree on a count. */
  default Optional<TuttiException> compare(int rank, Signature other, int otherRank) {
    if (!call().equals(other.call())) {
      // Two calls of one method can differ in a part that their names do not show.
      boolean lookAlike = callAsNamed().equals(other.callAsNamed());
      return mismatch(
          "rank %d called %s but rank %d called %s"
              .formatted(
                  rank,
                  callAsNamed() + (lookAlike ? " with " + call() : ""),
                  otherRank,
                  other.callAsNamed() + (lookAlike ? " with " + other.call() : "")));
    }
    return isUneven()
        ? compareCounts(this, rank, other, otherRank)
            .or(() -> compareCounts(other, otherRank, this, rank))
        : Optional.empty();
  }

  private static Optional<TuttiException> compareCounts(
      Signature sender, int source, Signature receiver, int destination) {
    long sent = sender.sendsTo(destination);
    long expected = receiver.expectsFrom(source);
    return sent == expected
        ? Optional.empty()
        : mismatch(
            "rank %d called %s with %d elements for rank %d, but rank %d called %s expecting %d"
                .formatted(
                    source,
                    sender.callAsNamed(),
                    sent,
                    destination,
                    destination,
                    receiver.callAsNamed(),
                    expected));
  }

  private static Optional<TuttiException> mismatch(String detail) {
    return Optional.of(
        new TuttiException(
            TuttiException.Kind.COLLECTIVE_MISMATCH, "collective mismatch: " + detail));
  }
}
