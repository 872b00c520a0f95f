package dev.tutti.simulator.setup;

import dev.tutti.simulator.Network;
import java.time.Duration;
import java.util.Map;

/** A simulator's configuration. It is changed only while a new simulator is being made. */
public final class Setup {
  public final int ranks;
  public long seed;
  public Map<String, String> settings = Map.of();
  public Duration stallLimit = Duration.ofSeconds(5);
  public Network network = Network.DEFAULT;
  public FaultPlan faults = FaultPlan.NONE;
  public long pollBudget = 200_000;
  public RunLimit runLimit = RunLimit.NONE;

  public Setup(int ranks) {
    this.ranks = ranks;
  }

  public int hostOf(int rank) {
    return rank / network.ranksPerHost();
  }

  public Setup copy() {
    Setup copy = new Setup(ranks);
    copy.seed = seed;
    copy.settings = settings;
    copy.stallLimit = stallLimit;
    copy.network = network;
    copy.faults = faults;
    copy.pollBudget = pollBudget;
    copy.runLimit = runLimit;
    return copy;
  }
}
