package dev.tutti.testing.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.TuttiException;
import dev.tutti.launcher.LaunchException;
import dev.tutti.testing.program.Program;
import dev.tutti.testing.program.Scope;
import dev.tutti.testing.program.Step;
import dev.tutti.testing.program.StepKind;
import dev.tutti.testing.program.TestOp;
import dev.tutti.testing.program.Waiting;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProcessPoolTest {
  private static final Duration PATIENT = Duration.ofSeconds(60);

  private final List<ProcessHandle> strangers = ProcessHandle.current().descendants().toList();

  /** On rank 1, a scan is wrong, an alltoall throws, a gather dies and a barrier hangs. */
  public static final class Saboteur {
    public static void main(String[] args) {
      Worker.serve(
          Wrapping.communicators(call -> {
            Object result = call.proceed();
            switch (call.target().rank() == 1 ? call.name() : "") {
              case "scan" -> ((Span) call.arguments()[1]).setInt(0, 99);
              case "alltoall" -> throw new IllegalStateException("sabotage");
              case "gather" -> Runtime.getRuntime().halt(7);
              case "barrier" -> {
                while (true) {
                  LockSupport.park();
                }
              }
              default -> {}
            }
            return result;
          }));
    }
  }

  public static final class Clearing {
    public static void main(String[] args) {
      Worker.serve(Faults.shortReceivesClearTheTail());
    }
  }

  public static final class Stillborn {
    public static void main(String[] args) {
      Tutti.run(comm -> comm.abort(3, "no network"));
    }
  }

  @AfterEach
  void noProcessIsLeft() {
    assertThat(ProcessHandle.current().descendants().filter(ProcessHandle::isAlive))
        .isSubsetOf(strangers);
  }

  @Test
  void wrongDataCostsNothingAndACrashOrHangOneRestart() {
    try (ProcessPool pool =
        new ProcessPool(PooledConformance.job(2, "shm", Saboteur.class), _ -> false)) {
      assertThat(pool.run(only(StepKind.SCAN), PATIENT))
          .isEqualTo(
              new RunResult(
                  RunResult.Kind.WRONG,
                  "rank 1, step 1: receive: element 0 of int[1] is 99, but should be 3"));
      assertHealthy(pool, 1);

      RunResult thrown = pool.run(only(StepKind.ALLTOALL), PATIENT);
      assertThat(thrown.kind()).isEqualTo(RunResult.Kind.CRASHED);
      assertThat(thrown.detail()).contains("rank 1 failed", "sabotage");
      assertHealthy(pool, 2);

      assertThat(pool.run(only(StepKind.GATHER), PATIENT).detail())
          .contains("rank 1 exited with status 7");
      assertHealthy(pool, 3);

      assertThat(pool.run(only(StepKind.BARRIER), Duration.ofMillis(200)).kind())
          .isEqualTo(RunResult.Kind.HUNG);
      assertHealthy(pool, 4);
    }
  }

  @Test
  void aFailureShrinksOnTheLiveRanks() {
    try (ProcessPool pool =
        new ProcessPool(PooledConformance.job(3, "shm", Clearing.class), _ -> false)) {
      Counterexample found = Conformance.upTo(3).limit(PATIENT).search(pool, _ -> {}).orElseThrow();
      assertThat(found.shrunk().steps()).hasSize(1);
      assertThat(found.shrunk().ranks()).isLessThanOrEqualTo(2);
      assertThat(found.toString())
          .contains("seed " + found.original().seed(), "is 0, but should be -7");
      assertThat(pool.starts()).isOne();
    }
  }

  @Test
  void noProgramIsBlamedForRanksThatCannotStart() {
    Target stillborn = Target.processes(PooledConformance.job(2, "shm", Stillborn.class));
    assertThatThrownBy(() -> Conformance.upTo(2).check(stillborn))
        .isInstanceOf(TuttiException.class)
        .hasMessageContainingAll("2 ranks on shm failed to start", "no network");
    assertThatThrownBy(() -> Conformance.upTo(2).check(Target.processes(2, "pigeon")))
        .isInstanceOf(LaunchException.class)
        .hasMessageContaining("unknown transport 'pigeon'");
  }

  private static void assertHealthy(ProcessPool pool, int starts) {
    assertThat(pool.run(only(StepKind.ALLREDUCE), PATIENT)).isEqualTo(RunResult.PASSED);
    assertThat(pool.starts()).isEqualTo(starts);
  }

  private static Program only(StepKind kind) {
    Step step = new Step(kind, ElementType.INT, TestOp.SUM, 1, 0, 0, Scope.WORLD, List.of(), 0);
    return new Program(0, 2, Map.of(), Waiting.IN_ORDER, List.of(step));
  }
}
