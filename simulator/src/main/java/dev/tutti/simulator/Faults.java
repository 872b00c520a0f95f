package dev.tutti.simulator;

import static java.util.Objects.requireNonNull;

import dev.tutti.simulator.setup.FaultPlan;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** What goes wrong with the simulated machine. Immutable. */
public final class Faults {
  /** Nothing. */
  public static final Faults NONE = new Faults(Map.of(), Map.of(), Map.of());

  private final Map<Integer, Long> crashes;
  private final Map<Integer, Double> slowdowns;
  private final Map<List<Integer>, Duration> holds;

  private Faults(
      Map<Integer, Long> crashes,
      Map<Integer, Double> slowdowns,
      Map<List<Integer>, Duration> holds) {
    this.crashes = crashes;
    this.slowdowns = slowdowns;
    this.holds = holds;
  }

  /**
   * A mix of slow ranks and held links, and in half of all seeds a crash in the first 100 steps.
   */
  public static Faults seeded(long seed, int ranks) {
    SplittableRandom random = new SplittableRandom(seed);
    Faults faults = NONE;
    for (int left = random.nextInt(3); left > 0; left--) {
      faults = faults.slow(random.nextInt(ranks), random.nextInt(2, 100));
    }
    for (int left = random.nextInt(ranks + 1); left > 0; left--) {
      faults =
          faults.hold(
              random.nextInt(ranks),
              random.nextInt(ranks),
              Duration.ofMillis(random.nextInt(1, 100)));
    }
    return random.nextBoolean()
        ? faults.crash(random.nextInt(ranks), random.nextInt(random.nextInt(100) + 1))
        : faults;
  }

  /**
   * Also kills a rank after it has sent or taken in so many packets, if it gets that far. The
   * others run on for as long as they can, and then the run fails.
   */
  public Faults crash(int rank, long afterSteps) {
    require(afterSteps >= 0, "the step count " + afterSteps + " is below 0");
    return new Faults(with(crashes, rank, afterSteps), slowdowns, holds);
  }

  /** Also lets a rank run only when no other can, and multiplies the time that its work takes. */
  public Faults slow(int rank, double factor) {
    require(factor >= 1 && factor <= 1e6, "the factor " + factor + " is outside 1..1000000");
    return new Faults(crashes, with(slowdowns, rank, factor), holds);
  }

  /**
   * Also delivers nothing from one rank to another until the given virtual time, and until nothing
   * else can happen.
   */
  public Faults hold(int source, int destination, Duration until) {
    requireNonNull(until, "Faults.hold: the time is null");
    require(until.isPositive(), "the time " + until + " is not positive");
    return new Faults(crashes, slowdowns, with(holds, List.of(source, destination), until));
  }

  @Override
  public String toString() {
    return "crashes after steps " + crashes + ", slow by " + slowdowns + ", held until " + holds;
  }

  void requireRanksBelow(int size) {
    Stream.of(
            crashes.keySet().stream(),
            slowdowns.keySet().stream(),
            holds.keySet().stream().flatMap(List::stream))
        .flatMap(ranks -> ranks)
        .forEach(rank ->
            require(rank >= 0 && rank < size, "rank " + rank + " is outside 0.." + (size - 1)));
  }

  FaultPlan plan() {
    return new FaultPlan(crashes, slowdowns, holds);
  }

  private static <K, V> Map<K, V> with(Map<K, V> map, K key, V value) {
    Map<K, V> changed = new HashMap<>(map);
    changed.put(key, value);
    return changed;
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException("Faults: " + problem);
    }
  }
}
