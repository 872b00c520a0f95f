package dev.tutti;

import dev.tutti.TuttiException.Kind;
import org.jspecify.annotations.Nullable;

/** Argument checks of the calls that are written on other calls. */
final class Arguments {
  private Arguments() {}

  static <T> T present(@Nullable T value, String name, String call, int rank) {
    if (value == null) {
      throw invalid(call, rank, name + " is null");
    }
    return value;
  }

  static Span toSend(@Nullable Span span, String call, Ranks ranks) {
    return present(span, "the span to send", call, ranks.rank());
  }

  /** Whether this rank is the root, which must be a rank. */
  static boolean isAt(int root, String call, Ranks ranks) {
    if (root < 0 || root >= ranks.size()) {
      throw invalid(
          call, ranks.rank(), "root %d is outside 0..%d".formatted(root, ranks.size() - 1));
    }
    return ranks.rank() == root;
  }

  /** The length of each of the equal blocks, one per rank, that a span is cut into. */
  static long blockLength(Span span, String call, Ranks ranks) {
    if (span.length() % ranks.size() != 0) {
      throw invalid(
          call,
          ranks.rank(),
          "%s cannot be cut into %d equal blocks".formatted(span, ranks.size()));
    }
    return span.length() / ranks.size();
  }

  static Blocks onePerRank(@Nullable Blocks blocks, String call, Ranks ranks) {
    Blocks given = present(blocks, "the blocks to send", call, ranks.rank());
    if (given.size() != ranks.size()) {
      throw invalid(
          call, ranks.rank(), "%d blocks for %d ranks".formatted(given.size(), ranks.size()));
    }
    return given;
  }

  static TuttiException invalid(String call, int rank, String problem) {
    return error(Kind.INVALID_ARGUMENT, call, rank, problem, null);
  }

  static TuttiException error(
      Kind kind, String call, int rank, String problem, @Nullable Throwable cause) {
    return new TuttiException(kind, call + " on rank " + rank + ": " + problem, cause);
  }
}
