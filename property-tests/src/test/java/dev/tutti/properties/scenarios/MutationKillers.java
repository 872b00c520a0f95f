package dev.tutti.properties.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.simulator.Simulator;
import dev.tutti.testing.conformance.Conformance;
import dev.tutti.testing.conformance.Target;
import dev.tutti.testing.conformance.Verdict;
import dev.tutti.testing.program.Program;
import org.junit.jupiter.api.Test;

/**
 * The quick part of the suite and the scenarios, for {@code scripts/mutate}. Every surviving mutant
 * costs a run of all this, so it starts no process and shrinks nothing. Maven does not run it.
 */
class MutationKillers {
  @Test
  void firstPrograms() {
    programs(1, 30);
  }

  @Test
  void morePrograms() {
    programs(30, 400);
  }

  @Test
  void scenarios() {
    for (Scenario scenario : Scenario.all()) {
      Simulator.of(1).run(scenario);
      Simulator.of(3).run(scenario);
      Simulator.of(2).seed(1).run(scenario);
      Simulator.of(4).seed(2).run(scenario);
    }
  }

  private static void programs(int firstSeed, int endSeed) {
    for (int seed = firstSeed; seed < endSeed; seed++) {
      assertThat(Target.simulator().run(Program.generate(seed, 9), Conformance.DEFAULT_LIMIT))
          .isEqualTo(Verdict.PASSED);
    }
  }
}
