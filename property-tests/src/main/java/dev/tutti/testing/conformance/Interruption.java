package dev.tutti.testing.conformance;

import java.util.concurrent.CancellationException;

/** An interrupt ends the suite; it is no verdict on a program. */
final class Interruption {
  private Interruption() {}

  static CancellationException rethrown() {
    Thread.currentThread().interrupt();
    return new CancellationException("the conformance suite was interrupted");
  }
}
