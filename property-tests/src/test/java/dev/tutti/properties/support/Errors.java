package dev.tutti.properties.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.TuttiException;

/** Assertions on the library's errors. */
public final class Errors {
  private Errors() {}

  /** Catches nothing else, so that a simulated rank can still be unwound. */
  public static void assertFails(TuttiException.Kind kind, Runnable call, String... messageParts) {
    try {
      call.run();
    } catch (TuttiException e) {
      assertThat(e.kind()).as(e.getMessage()).isEqualTo(kind);
      assertThat(e.getMessage()).contains(messageParts);
      return;
    }
    throw new AssertionError("the call did not fail with " + kind);
  }
}
