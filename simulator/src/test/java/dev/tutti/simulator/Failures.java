package dev.tutti.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tutti.RankBody;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Runs programs that must fail. */
final class Failures {
  private Failures() {}

  /** Also checks that the run has left no thread behind. */
  static SimulationFailure of(Simulator simulator, SimulationFailure.Kind kind, RankBody body) {
    Queue<Thread> threads = new ConcurrentLinkedQueue<>();
    SimulationFailure failure =
        catchThrowableOfType(
            SimulationFailure.class,
            () ->
                simulator.run(comm -> {
                  threads.add(Thread.currentThread());
                  body.run(comm);
                }));
    assertThat(failure).as("the failure").isNotNull();
    assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
    assertThat(threads).isNotEmpty().noneMatch(Thread::isAlive);
    return failure;
  }
}
