package dev.tutti.testing.conformance;

import org.junit.jupiter.api.Test;

/** The tests that the manual shows to the author of a transport. */
class TransportAuthorTest {
  @Test
  void conformsOnThreads() {
    Conformance.upTo(4).cases(300).check(Target.threads(QueueTransport::connect));
  }

  @Test
  void conformsAsProcesses() {
    Conformance.upTo(2).cases(20).check(Target.processes(2, "shm"));
  }
}
