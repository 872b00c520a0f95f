package dev.tutti.testing.conformance;

import org.junit.jupiter.api.Test;

/** The test that the page for transport authors shows. */
class QueueTransportTest {
  @Test
  void conforms() {
    Conformance.upTo(4).cases(300).check(Target.threads(QueueTransport::connect));
  }
}
