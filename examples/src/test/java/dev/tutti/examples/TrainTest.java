package dev.tutti.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.simulator.Simulator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrainTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 4})
  void allRanksLearnTheSameWeightsUnderAnySchedule(int ranks) {
    List<double[]> strict = Simulator.of(ranks).<double[]>run(comm -> Train.run(comm, 30));
    List<double[]> loose = Simulator.of(ranks).seed(7).<double[]>run(comm -> Train.run(comm, 30));
    assertThat(Samples.largestError(strict.getFirst())).isLessThan(1e-4);
    assertThat(strict).containsOnly(strict.getFirst());
    assertThat(loose).containsOnly(strict.getFirst());
  }
}
