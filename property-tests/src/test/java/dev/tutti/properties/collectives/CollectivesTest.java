package dev.tutti.properties.collectives;

import dev.tutti.ElementType;
import dev.tutti.properties.support.ModelOp;
import dev.tutti.simulator.Simulator;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every collective, under every algorithm and chunk size, gives the reference's bits. */
class CollectivesTest {
  @Property(tries = 2000, seed = "1", edgeCases = EdgeCasesMode.NONE)
  @StatisticsReport(StatisticsReportMode.OFF)
  void overlappingCallsMatchTheReference(
      @ForAll @IntRange(min = 1, max = 9) int ranks,
      @ForAll("shortPrograms") List<Case> calls,
      @ForAll("algorithms") String algorithm,
      @ForAll("chunks") String chunk,
      @ForAll("credits") String credit,
      @ForAll boolean checked,
      @ForAll long seed) {
    calls.forEach(call -> Statistics.label("kind").collect(call.kind()));
    Statistics.label("kind")
        .coverage(coverage ->
            List.of(Case.Kind.values()).forEach(kind -> coverage.check(kind).count(n -> n >= 100)));
    Simulator.of(ranks)
        .seed(seed)
        .setting("tutti.algorithm", algorithm)
        .setting("tutti.chunk", chunk)
        .setting("tutti.credit", credit)
        .setting("tutti.checked", "" + checked)
        .run(comm -> {
          CaseRun.runAll(comm, calls);
        });
  }

  @Property(tries = 120, seed = "2", edgeCases = EdgeCasesMode.NONE)
  void longDataMatchesTheReference(
      @ForAll @IntRange(min = 2, max = 5) int ranks,
      @ForAll("longCases") Case call,
      @ForAll long seed) {
    Simulator.of(ranks)
        .seed(seed)
        .run(comm -> {
          CaseRun.runAll(comm, List.of(call));
        });
  }

  @ParameterizedTest
  @EnumSource(Case.Kind.class)
  void everyAlgorithmWorksAtAwkwardRankCounts(Case.Kind kind) {
    for (int ranks : new int[] {10, 11, 13, 16, 17, 33, 37}) {
      for (String algorithm : List.of("small", "large")) {
        Case call =
            new Case(
                kind,
                ElementType.LONG,
                ModelOp.SKEW,
                kind.isUneven() ? 3 : 41,
                ranks - 2,
                false,
                ranks % 2 == 0,
                ranks);
        Simulator.of(ranks)
            .setting("tutti.algorithm", algorithm)
            .run(comm -> {
              CaseRun.runAll(comm, List.of(call));
            });
      }
    }
  }

  @Provide
  Arbitrary<List<Case>> shortPrograms() {
    return Case.upTo(40).list().ofMinSize(1).ofMaxSize(3);
  }

  @Provide
  Arbitrary<Case> longCases() {
    return Case.upTo(40_000).filter(call -> call.items() > 12);
  }

  @Provide
  Arbitrary<String> algorithms() {
    return Arbitraries.of("auto", "small", "large");
  }

  @Provide
  Arbitrary<String> chunks() {
    return Arbitraries.of("1m", "1", "24", "100", "256");
  }

  @Provide
  Arbitrary<String> credits() {
    return Arbitraries.of("512k", "0", "1k");
  }
}
