package dev.tutti.simulator.choice;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Random choices. The seed also decides how lenient the run is, so that extremes are common, and
 * whether ranks have priorities, which let one stay behind for long where chance would not.
 */
public final class SeededChoices implements Choices {
  private static final int MOST_MISSES = 3;
  private static final int CHOICES_PER_DEMOTION = 30;

  private final SplittableRandom random;
  private final SplittableRandom abilities;
  private final boolean searching;

  // Chances in halves: never, every other time, always.
  private final int buffering;
  private final int runningAhead;
  private final int internalRendezvous;

  private final int mostMisses;
  private final boolean hasPriorities;
  private final Map<Integer, Long> priorities = new HashMap<>();

  /** Late matching costs time with many receives, so only a search uses it. */
  public SeededChoices(long seed, boolean searching) {
    this.searching = searching;
    random = new SplittableRandom(seed);
    abilities = new SplittableRandom(~seed);
    buffering = random.nextInt(3);
    runningAhead = random.nextInt(3);
    internalRendezvous = searching ? 0 : random.nextInt(3);
    mostMisses = random.nextInt(MOST_MISSES + 1);
    hasPriorities = searching && random.nextBoolean();
  }

  /** The schedule of {@code Simulator.run} for a seed. */
  public static Choices forRun(long seed) {
    return seed == 0 ? PLAIN : new SeededChoices(seed, false);
  }

  @Override
  public int choose(Choice choice, int rank, int options) {
    return switch (choice) {
      case BUFFER -> chance(buffering);
      case RUN_AHEAD -> chance(runningAhead);
      case INTERNAL_RENDEZVOUS -> chance(internalRendezvous);
      case LATE_MATCHING -> chance(searching ? 1 : 0);
      case FAST_LANE, CROWDED, SHARED_MEMORY -> abilities.nextInt(options);
      case MOVE, NEXT_RANK, NEXT_SENDER -> random.nextInt(options);
    };
  }

  @Override
  public int pick(List<Move> moves) {
    int[] allowed =
        IntStream.range(0, moves.size())
            .filter(i ->
                i == 0
                    || moves.get(i).isProgress()
                    || (moves.get(i).isMiss() ? moves.get(i).misses() < mostMisses : buffering > 0))
            .toArray();
    if (!hasPriorities) {
      return allowed[random.nextInt(allowed.length)];
    }
    return highest(
        allowed,
        i ->
            moves.get(i).key().kind() == Move.Kind.MATCH
                ? moves.get(i).key().option()
                : moves.get(i).key().rank());
  }

  @Override
  public int pickRank(int count, IntUnaryOperator rankAt) {
    return hasPriorities
        ? highest(IntStream.range(0, count).toArray(), rankAt)
        : random.nextInt(count);
  }

  /** The candidate whose rank has the highest priority. Now and then that rank gets a new one. */
  private int highest(int[] candidates, IntUnaryOperator rankOf) {
    int best =
        IntStream.of(candidates)
            .boxed()
            .max(
                Comparator.comparing(
                    i -> priorities.computeIfAbsent(rankOf.applyAsInt(i), _ -> random.nextLong())))
            .orElseThrow();
    if (random.nextInt(CHOICES_PER_DEMOTION) == 0) {
      priorities.remove(rankOf.applyAsInt(best));
    }
    return best;
  }

  private int chance(int halves) {
    return random.nextInt(2) < halves ? 1 : 0;
  }
}
