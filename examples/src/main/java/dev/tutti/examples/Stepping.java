package dev.tutti.examples;

import dev.tutti.Span;
import java.io.IOException;

/** Says at which step {@link Heat} starts and ends. The cells are a patch's, with its halo. */
interface Stepping {
  /** Returns the number of steps that are done already, and gives the cells their state then. */
  default int resume(Span cells) throws IOException {
    return 0;
  }

  /** Whether to take another step, when so many are done. */
  boolean goesOn(int done, Span cells) throws IOException;

  static Stepping upTo(int steps) {
    return (done, _) -> done < steps;
  }
}
