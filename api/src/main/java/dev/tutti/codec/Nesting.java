package dev.tutti.codec;

import dev.tutti.codec.FormatException.Reason;

/** Counts how deep a value is, to refuse it before the stack overflows. */
final class Nesting {
  private static final int DEEPEST = 1000;

  private final Reason blame;
  int depth;

  Nesting(Reason blame) {
    this.blame = blame;
  }

  void enter() throws FormatException {
    if (++depth > DEEPEST) {
      throw new FormatException(
          blame, "the value is nested deeper than the limit of " + DEEPEST + " levels");
    }
  }

  void leave() {
    depth--;
  }

  /** For a thread with little stack left, which runs out before the limit. */
  FormatException stackOverflow() {
    return new FormatException(
        blame, "the value is nested too deeply for this thread's stack, at level " + depth);
  }
}
