package dev.tutti.testing.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.testing.program.Program;
import dev.tutti.testing.program.Scope;
import dev.tutti.testing.program.Step;
import dev.tutti.testing.program.StepKind;
import dev.tutti.testing.program.TestOp;
import dev.tutti.testing.program.Twist;
import dev.tutti.testing.program.Waiting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The paths of {@code shm} that generated programs meet too seldom: all ranks' spans are shared,
 * and senders help to copy, as they do only with a core each.
 */
@SuppressWarnings("EnumOrdinal") // Any order will do.
@Tag("extended")
class SharedMemoryConformanceTest {
  private static final int RANKS = 7;
  private static final int ABOVE_A_SPLIT = 4099;

  @Test
  void directCopiesAndReductionsMatchTheModel() {
    List<Program> programs = reductions(RANKS);
    for (StepKind kind : StepKind.values()) {
      int items = kind == StepKind.HALO ? 3 : ABOVE_A_SPLIT;
      programs.add(
          program(3, Map.of(), step(kind, ElementType.LONG, TestOp.SUM, items, Scope.REVERSED)));
    }
    assertAllPass(programs, RANKS, "-Dtutti.shm.cores=" + RANKS);
  }

  @Test
  void reductionsPastTheCacheMatchTheModel() {
    assertAllPass(reductions(3), 3, "-Dtutti.shm.nontemporal=always");
  }

  private static List<Program> reductions(int mostRanks) {
    List<Program> programs = new ArrayList<>();
    for (int ranks = 2; ranks <= mostRanks; ranks++) {
      Scope scope = List.of(Scope.values()).get(ranks % Scope.values().length);
      programs.add(
          program(
              ranks,
              Map.of(),
              allreduce(ElementType.DOUBLE, TestOp.SKEW, ABOVE_A_SPLIT * ranks, Scope.WORLD),
              allreduce(ElementType.LONG, TestOp.WIDE, ABOVE_A_SPLIT, scope, Twist.IN_PLACE)));
      programs.add(
          program(
              ranks,
              Map.of("tutti.algorithm", "large", "tutti.chunk", "1"),
              allreduce(ElementType.FLOAT, TestOp.SKEW, 23, Scope.REVERSED, Twist.ASYNC),
              allreduce(ElementType.BYTE, TestOp.MIN_LOC, 1, scope, Twist.ASYNC, Twist.IN_PLACE),
              allreduce(ElementType.SHORT, TestOp.SUM, 0, Scope.WORLD)));
    }
    return programs;
  }

  private static void assertAllPass(List<Program> programs, int ranks, String option) {
    try (Target pool =
        Target.processes(PooledConformance.job(ranks, "shm", Worker.class, option))) {
      for (Program program : programs) {
        assertThat(pool.run(program, Conformance.DEFAULT_LIMIT))
            .as(program::encode)
            .isEqualTo(RunResult.PASSED);
      }
    }
  }

  private static Program program(int ranks, Map<String, String> settings, Step... steps) {
    return new Program(0, ranks, settings, Waiting.IN_ORDER, List.of(steps));
  }

  private static Step allreduce(
      ElementType type, TestOp op, int items, Scope scope, Twist... more) {
    return step(StepKind.ALLREDUCE, type, op, items, scope, more);
  }

  private static Step step(
      StepKind kind, ElementType type, TestOp op, int items, Scope scope, Twist... more) {
    List<Twist> twists = new ArrayList<>(List.of(Twist.NASTY_VALUES, Twist.ALLOCATED_SPANS));
    twists.addAll(List.of(more));
    return new Step(kind, type, op, items, 1, 1, scope, twists, items);
  }
}
