package dev.tutti.simulator;

import java.time.Duration;
import java.util.Map;

/** A simulator's configuration. It is changed only while a new simulator is being made. */
final class Setup {
  final int ranks;
  long seed;
  Map<String, String> settings = Map.of();
  Duration stallLimit = Duration.ofSeconds(5);
  Network network = Network.DEFAULT;
  Faults faults = Faults.NONE;
  long pollBudget = 200_000;

  Setup(int ranks) {
    this.ranks = ranks;
  }

  Setup copy() {
    Setup copy = new Setup(ranks);
    copy.seed = seed;
    copy.settings = settings;
    copy.stallLimit = stallLimit;
    copy.network = network;
    copy.faults = faults;
    copy.pollBudget = pollBudget;
    return copy;
  }
}
