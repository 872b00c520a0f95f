package dev.tutti.testing.junit;

import dev.tutti.Communicator;
import dev.tutti.simulator.SimulationFailure;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs one test in the simulator. */
final class SimulatedRun {
  private record Failure(int rank, Throwable cause) {}

  private final Combination combination;
  private final Lifecycle lifecycle;
  private final AtomicReference<@Nullable Failure> first = new AtomicReference<>();

  SimulatedRun(Combination combination, TestCall test) {
    this.combination = combination;
    this.lifecycle = new Lifecycle(test).withoutStatics();
  }

  void run() throws Throwable {
    Optional<SimulationFailure> failure;
    try (var job = new Background<>(this::simulate)) {
      if (!job.endsInTime(combination.timeout()) && first.get() == null) {
        job.stop();
        throw Background.timeout(combination, job.result().map(Throwable::getMessage).orElse(""));
      }
      job.stop();
      failure = job.result();
    }
    if (failure.isPresent()) {
      throw explain(failure.get());
    }
  }

  private Optional<SimulationFailure> simulate() {
    try {
      combination.simulator().run(this::runRank);
      return Optional.empty();
    } catch (SimulationFailure failure) {
      return Optional.of(failure);
    }
  }

  private void runRank(Communicator comm) throws Exception {
    int rank = comm.rank();
    lifecycle.run(
        comm,
        cause -> {
          // The simulator unwinds ranks with an error of its own.
          if (cause instanceof Exception || cause instanceof AssertionError) {
            first.compareAndSet(null, new Failure(rank, cause));
          }
        });
  }

  private Throwable explain(SimulationFailure failure) {
    // Cleaning up after a failed assertion may have ended in a deadlock.
    Failure earliest = first.get();
    if (earliest != null) {
      return ThrownData.of(earliest.cause).onRank(earliest.rank, combination);
    }
    Throwable cause = failure.getCause();
    return cause == null
        ? new RankFailure(combination + ": " + failure.getMessage())
        : ThrownData.of(cause).onRank(failure.rank(), combination);
  }
}
