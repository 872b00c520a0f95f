package dev.tutti.grid;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import java.util.Arrays;

/** Checks that all ranks ask for one grid. A fixed length makes that a single short broadcast. */
final class SameGridCheck {
  private static final int SUMMARY_BYTES = 96;
  private static final int SHOWN_OF_LONG_TEXT = 72;

  private SameGridCheck() {}

  static void require(Communicator comm, String description, Caller caller) {
    String mine =
        description.length() <= SUMMARY_BYTES
            ? description
            : "%s... (hash %08x)"
                .formatted(description.substring(0, SHOWN_OF_LONG_TEXT), description.hashCode());
    byte[] padded = Arrays.copyOf(mine.getBytes(US_ASCII), SUMMARY_BYTES);
    comm.calledAs(caller.call()).broadcast(Span.of(padded), 0);
    String first = new String(padded, US_ASCII).trim();
    if (!mine.equals(first)) {
      throw caller.error(
          TuttiException.Kind.COLLECTIVE_MISMATCH,
          "this rank asks for %s, but rank 0 for %s".formatted(mine, first));
    }
  }
}
