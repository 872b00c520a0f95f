package dev.tutti.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tutti.simulator.Simulator;
import java.util.List;
import org.junit.jupiter.api.Test;

class SweepTest {
  @Test
  void withoutDragTheBestAngleIs45DegreesAndDragLowersIt() {
    List<Sweep.Landing> best =
        Simulator.runWithResults(3, comm -> Sweep.furthest(comm, 17)).getFirst();
    assertThat(best.getFirst().start().degrees()).isEqualTo(45);
    assertThat(best.getFirst().metres()).isCloseTo(30 * 30 / 9.81, within(0.01));
    assertThat(best.getLast().start().degrees()).isLessThan(40);
    assertThat(Simulator.runWithResults(1, comm -> Sweep.furthest(comm, 17))).containsExactly(best);
  }
}
