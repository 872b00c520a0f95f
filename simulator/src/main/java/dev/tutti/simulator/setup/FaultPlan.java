package dev.tutti.simulator.setup;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The faults of a run: crashes and slowdowns by rank, and holds by source and destination. */
public record FaultPlan(
    Map<Integer, Long> crashes,
    Map<Integer, Double> slowdowns,
    Map<List<Integer>, Duration> holds) {
  public static final FaultPlan NONE = new FaultPlan(Map.of(), Map.of(), Map.of());

  public long stepsBeforeCrash(int rank) {
    return crashes.getOrDefault(rank, Long.MAX_VALUE);
  }

  public double slowdown(int rank) {
    return slowdowns.getOrDefault(rank, 1.0);
  }

  /** 0 if the link is not held. */
  public long heldUntilNanos(int source, int destination) {
    return holds.isEmpty()
        ? 0
        : holds.getOrDefault(List.of(source, destination), Duration.ZERO).toNanos();
  }
}
