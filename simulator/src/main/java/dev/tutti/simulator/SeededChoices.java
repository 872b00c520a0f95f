package dev.tutti.simulator;

import java.util.SplittableRandom;

/** Random choices. The seed also decides how lenient the run is, so that extremes are common. */
final class SeededChoices implements Choices {
  private final SplittableRandom random;

  // Chances in halves: never, every other time, always.
  private final int buffering;
  private final int runningAhead;

  SeededChoices(long seed) {
    random = new SplittableRandom(seed);
    buffering = seed == 0 ? 0 : random.nextInt(3);
    runningAhead = seed == 0 ? 0 : random.nextInt(3);
  }

  @Override
  public int choose(Choice choice, int options) {
    return switch (choice) {
      case BUFFER -> random.nextInt(2) < buffering ? 1 : 0;
      case RUN_AHEAD -> random.nextInt(2) < runningAhead ? 1 : 0;
      case NEXT_RANK, GIVE_WAY, NEXT_SENDER -> random.nextInt(options);
    };
  }
}
