package dev.tutti.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.simulator.Simulator;
import dev.tutti.toolkit.array.ArrayLayout;
import dev.tutti.toolkit.array.GridArray;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FftTest {
  @ParameterizedTest
  @CsvSource({"1, 4, 3, 5", "4, 4, 6, 7", "6, 1, 2, 9"})
  void aPlaneWaveHasOnePeak(int ranks, long n0, long n1, long n2) {
    long[] shape = {n0, n1, n2};
    long[] wave = {n0 / 2, 1, n2 - 1};
    Simulator.run(
        ranks,
        comm -> {
          GridArray input = ArrayLayout.slabs(comm, shape).zeros(ElementType.COMPLEX_DOUBLE);
          for (long i = 0; i < input.data().length(); i++) {
            long[] at = input.layout().globalIndex(i);
            double turns =
                IntStream.range(0, 3)
                    .mapToDouble(a -> (double) (wave[a] * at[a]) / (double) shape[a])
                    .sum();
            input.data().parts().setDouble(2 * i, Math.cos(2 * Math.PI * turns));
            input.data().parts().setDouble(2 * i + 1, Math.sin(2 * Math.PI * turns));
          }
          GridArray spectrum = Fft.transform(input, false);
          GridArray expected = spectrum.layout().zeros(ElementType.COMPLEX_DOUBLE);
          if (expected.layout().owner(wave) == comm.rank()) {
            expected
                .data()
                .parts()
                .setDouble(2 * expected.layout().localIndex(wave), (double) (n0 * n1 * n2));
          }
          assertThat(FftInput.largestDifference(expected, spectrum)).isLessThan(1e-11);
          assertThat(FftInput.largestDifference(input, Fft.transform(spectrum, true)))
              .isLessThan(1e-13);
          assertThat(FftInput.largestDifference(input, spectrum)).isGreaterThan(1);
        });
  }
}
