package dev.tutti.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class ReportTest {
  private static final Cell SUM = new Cell("allreduce", 1 << 20);

  @TempDir Path folder;
  private final List<String> lines = new ArrayList<>();

  @Test
  void takesTheMedianOfPairedRatiosAgainstTheFasterPeer() throws IOException {
    add("shared", SUM, 1, 2, 30, 40, 5);
    add("openmpi", SUM, 10, 20, 300, 400, 50);
    // The ratio of the medians would be 5 / 8.
    add("mpich", SUM, 4, 8, 100, 200, 2);
    assertThat(report("shared"))
        .contains("| allreduce 1 MiB | 5.00 | 50.0 | 8.00 | 0.25 | 0.20 to 2.50 |")
        .contains("| Shared memory: allreduce 1 MiB | 0.33 | 0.25 | 0.20 to 2.50 | met |")
        .contains("| Shared memory: allreduce 16 MiB | 0.33 | | | not measured |")
        .contains("| Geometric mean of 21 cells, shared memory | 0.45 | | | not measured |");
  }

  @Test
  void judgesTheMeanAndTheWorstCellAndDrawsThem() throws Exception {
    for (Cell cell : Cell.BASELINE) {
      add("heap", cell, cell.equals(SUM) ? 8 : 1);
      add("openmpi", cell, 2);
      add("mpich", cell, 3);
    }
    // 0.5 * 8 ^ (1 / 21) = 0.552
    assertThat(report("heap"))
        .contains("heap arrays | 0.6 | 0.55 | 0.55 to 0.55 | met, in too few pairs |")
        .contains("heap arrays: allreduce 1 MiB | 1.15 | 4.00 | 4.00 to 4.00 | **missed**");
    assertThat(chart("chart.svg").getTextContent())
        .contains("geometric mean 0.55", "alltoallv 16 MiB", "4.00");
  }

  @Test
  void pairsEachWayOfStartingAProgramWithItsTwin() throws IOException {
    addRun("openmpi", "task", 100_000, 400_000, 200_000);
    addRun("run", "task", 300_000, 800_000, 1_000_000);
    addRun("mpirun", "task", 900_000, 800_000, 2_000_000);
    add("run", new Cell("task-jit", 10_000), 700_000, 500_000, 900_000);
    assertThat(report("programs"))
        .containsSubsequence(
            "| Worst program, 10,000 steps under `tutti run` | 5.0 | | | not measured |",
            "## Whole programs under `tutti run`,",
            "| task, 10,000 steps | 0.80 | 0.20 | 3.00 | 2.00 to 5.00"
                + " | 1.80 | 1.20 | 1.29 | 1.18 to 1.67 | 0.70 |",
            "## Whole programs under `mpirun java`,",
            "| task, 10,000 steps | 0.90 | 0.20 | 9.00 | 2.00 to 10.0 |")
        .doesNotContain("## Whole programs under `tutti run -J");
  }

  @Test
  void judgesTheWorstProgramAndTheJitTime() throws IOException {
    for (String mix : WholePrograms.MIXES) {
      addRun("openmpi", mix, 100);
      addRun("run", mix, mix.equals("task") ? 600 : 200);
      addRun("option", mix, mix.equals("particle") ? 900 : 700);
    }
    add("run", new Cell("solver-jit", 1_000_000), 650_000);
    assertThat(report("programs"))
        .contains("10,000 steps under `tutti run`: task | 5.0 | 6.00 | 6.00 to 6.00 | **missed**")
        .contains("-J-Xmx1g`: particle | 10.0 | 9.00 | 9.00 to 9.00 | met")
        .contains("JIT time in a rank of solver | 0.6 | 0.65 | 0.65 to 0.65 | **missed**");
  }

  @Test
  void drawsTheMeanTimeOfTheStepsBetweenTwoMarks() throws Exception {
    // Tutti's steps take 10 ms, 100 µs and 1 µs, and C's 10 µs each.
    add("run", new Cell("mesh-timeline", 1), 10_000);
    add("run", new Cell("mesh-timeline", 10), 10_900);
    add("run", new Cell("mesh-timeline", 100), 10_990);
    for (int step : List.of(1, 10, 100)) {
      add("openmpi", new Cell("mesh-timeline", step), 10 * step);
    }
    report("programs");
    Element chart = chart("steps.svg");
    assertThat(chart.getTextContent())
        .contains("mesh", "1 µs", "10 ms")
        .doesNotContain("solver", "100 ms");
    NodeList curves = chart.getElementsByTagName("polyline");
    assertThat(
            IntStream.range(0, curves.getLength())
                .mapToObj(i -> ((Element) curves.item(i)).getAttribute("points")))
        .containsExactly("0.0,135.0 148.0,135.0 296.0,135.0", "0.0,0.0 148.0,90.0 296.0,180.0");
  }

  @ParameterizedTest
  @CsvSource({
    "1 heap barrier 0 0.000, is not a measurement",
    "1 heap <b> 0 1.0, is not a measurement",
    "1 heap barrier 0 1.0;1 heap barrier 0 1.0, is measurement 2 of its cell",
    "1 heap barrier 0 1;1 mpich barrier 0 1;2 heap barrier 0 1, mpich has 1 of 2 measurements",
    "# a note, holds no measurements"
  })
  void refusesTimesThatCannotBePaired(String content, String reason) {
    lines.addAll(List.of(content.split(";")));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> report("heap"))
        .withMessageContaining(reason);
  }

  /** Runs of 10,000 steps, whose jobs take a second longer. */
  private void addRun(String way, String mix, int... times) {
    add(way, new Cell(mix + "-elapsed", 10_000), times);
    add(
        way,
        new Cell(mix + "-wall", 10_000),
        IntStream.of(times).map(time -> time + 1_000_000).toArray());
  }

  private Element chart(String name) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(folder.resolve(name).toFile())
        .getDocumentElement();
  }

  private void add(String program, Cell cell, int... times) {
    for (int i = 0; i < times.length; i++) {
      lines.add(
          "%d %s %s %d %d".formatted(i + 1, program, cell.operation(), cell.size(), times[i]));
    }
  }

  private String report(String part) throws IOException {
    Files.write(folder.resolve(part + ".txt"), lines);
    return Report.write(folder).replaceAll(" +", " ");
  }
}
