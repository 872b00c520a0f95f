package dev.tutti.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tutti.grid.Grid;
import dev.tutti.grid.Topology;
import dev.tutti.simulator.Simulator;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeatTest {
  @ParameterizedTest
  @CsvSource({"2, 40", "3, 40", "4, 41", "6, 37", "9, 20", "7, 5", "36, 5"})
  void anyRankCountMatchesOneRankBitForBit(int ranks, int size) {
    Heat.Result one = run(1, size, 30);
    Heat.Result many = run(ranks, size, 30);
    assertThat(one.total()).isPositive().isEqualTo(many.total());
    assertThat(cells(many)).isEqualTo(cells(one));
  }

  @Test
  void heatCrossesTheEdgesThatJoinAndIsKeptUntilItMeetsAColdOne() {
    int besideTheThirdDisc = 24 * 40;
    Heat.Result before = run(4, 40, 0);
    Heat.Result after = run(4, 40, 3);
    assertThat(cells(before)[besideTheThirdDisc]).isZero();
    assertThat(cells(after)[besideTheThirdDisc]).isPositive();
    assertThat(after.total()).isCloseTo(before.total(), withinPercentage(1e-10));
  }

  @Test
  void thePictureIsAPng(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("heat.png");
    HeatMap.write(new double[] {0, 1, 2, 3}, 2, file);
    BufferedImage image = ImageIO.read(file.toFile());
    assertThat(image.getRGB(0, 0, 2, 2, null, 0, 2))
        .containsExactly(0xff000000, 0xffff0000, 0xffffff00, 0xffffffff);
  }

  private static Heat.Result run(int ranks, int size, int steps) {
    Topology topology = Topology.automatic(2).periodic(1);
    return Simulator.of(ranks)
        .seed(ranks % 3)
        .<Heat.Result>run(
            comm -> Heat.run(Grid.of(comm, topology), size, Stepping.upTo(steps), Heat::evolve))
        .getFirst();
  }

  private static double[] cells(Heat.Result result) {
    return result.plate().orElseThrow().toDoubleArray();
  }
}
