package dev.tutti.layers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tutti.RankBody;
import dev.tutti.TuttiException;
import dev.tutti.simulator.SimulationFailure;
import dev.tutti.simulator.Simulator;

/** Asserts how a simulated job fails. */
final class Failures {
  private Failures() {}

  static void assertFails(int ranks, TuttiException.Kind kind, RankBody body, String... fragments) {
    SimulationFailure failure =
        catchThrowableOfType(SimulationFailure.class, () -> Simulator.run(ranks, body));
    assertThat(failure).hasCauseInstanceOf(TuttiException.class);
    assertThat(failure.getCause()).hasMessageContainingAll(fragments);
    assertThat(((TuttiException) failure.getCause()).kind()).isEqualTo(kind);
  }
}
