package dev.tutti.testing.conformance;

import dev.tutti.ElementType;
import dev.tutti.testing.program.Program;
import dev.tutti.testing.program.Scope;
import dev.tutti.testing.program.Step;
import dev.tutti.testing.program.StepKind;
import dev.tutti.testing.program.TestOp;
import dev.tutti.testing.program.Twist;
import dev.tutti.testing.program.Waiting;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EveryAlgorithmTest {
  /** Rounding a partial result anywhere changes some of these sums. */
  @ParameterizedTest
  @EnumSource(
      names = {
        "REDUCE",
        "ALLREDUCE",
        "SCAN",
        "EXCLUSIVE_SCAN",
        "REDUCE_SCATTER",
        "REDUCE_SCATTERV"
      })
  void halvesAreRoundedOnce(StepKind kind) {
    for (int ranks : new int[] {2, 3, 7, 10}) {
      for (String algorithm : List.of("small", "large", "star-allreduce", "shared-allreduce")) {
        ElementType type = ranks % 2 == 0 ? ElementType.FLOAT16 : ElementType.BFLOAT16;
        Twist spans = algorithm.startsWith("shared") ? Twist.ALLOCATED_SPANS : Twist.MIXED_SPANS;
        Step step =
            new Step(
                kind,
                type,
                TestOp.SUM,
                90,
                1,
                0,
                Scope.WORLD,
                List.of(Twist.NASTY_VALUES, spans),
                ranks);
        Map<String, String> settings = Map.of("tutti.algorithm", algorithm, "tutti.chunk", "200");
        SimulatorConformanceTest.assertPasses(
            new Program(0, ranks, settings, Waiting.IN_ORDER, List.of(step)));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(from = "BARRIER", to = "REDUCE_SCATTERV")
  void worksAtAwkwardRankCounts(StepKind kind) {
    for (int ranks : new int[] {10, 11, 13, 16, 17, 33, 37}) {
      List<Twist> twists =
          List.of(Twist.NASTY_VALUES, ranks % 2 == 0 ? Twist.IN_PLACE : Twist.MIXED_SPANS);
      int items = kind.name().contains("SCATTER") || kind.name().contains("TOALL") ? 3 : 41;
      Step step =
          new Step(
              kind, ElementType.LONG, TestOp.SKEW, items, ranks - 2, 0, Scope.WORLD, twists, ranks);
      for (String algorithm :
          kind == StepKind.BARRIER || kind == StepKind.ALLREDUCE
              ? List.of("small", "large", "star-barrier,star-allreduce")
              : List.of("small", "large")) {
        SimulatorConformanceTest.assertPasses(
            new Program(
                0, ranks, Map.of("tutti.algorithm", algorithm), Waiting.IN_ORDER, List.of(step)));
      }
    }
  }
}
