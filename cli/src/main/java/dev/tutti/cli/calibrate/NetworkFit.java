package dev.tutti.cli.calibrate;

import static dev.tutti.cli.calibrate.Trial.LONG_BYTES;
import static dev.tutti.cli.calibrate.Trial.SHORT_BYTES;
import static dev.tutti.cli.calibrate.Workload.Kind.ALLREDUCE;
import static dev.tutti.cli.calibrate.Workload.Kind.BROADCAST;
import static dev.tutti.cli.calibrate.Workload.Kind.EXCHANGE;
import static dev.tutti.cli.calibrate.Workload.Kind.FLOOD;
import static dev.tutti.cli.calibrate.Workload.Kind.PINGPONG;
import static dev.tutti.cli.calibrate.Workload.Kind.STREAM;
import static java.util.Objects.requireNonNull;

import dev.tutti.simulator.Network;
import dev.tutti.simulator.Simulator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Finds the costs under which the simulator predicts what was measured. Each cost is set by the
 * trial that depends on it most, mostly by bisection, and all are gone through a few times.
 */
public final class NetworkFit {
  private static final int PASSES = 3;
  private static final int BISECTIONS = 12;
  private static final int PREDICTED_ROUNDS = 2;

  // A cost is in nanoseconds, or in nanoseconds for each MiB.
  private static final double LEAST_COST = 1;
  private static final double MOST_COST = 1e9;

  private final Measurements measured;
  private final Map<String, Double> costs = new TreeMap<>();

  public NetworkFit(Measurements measured) {
    this.measured = measured;
    Trial.Ranks nearest =
        measured.ranksPerHost() > 1 ? Trial.Ranks.LOCAL_PAIR : Trial.Ranks.REMOTE_PAIR;
    for (int pass = 0; pass < PASSES; pass++) {
      fit("host.copy", new Trial(Trial.Ranks.ONE, ALLREDUCE, LONG_BYTES));
      fitLink("", Trial.Ranks.LOCAL_PAIR);
      fitLink("remote.", Trial.Ranks.REMOTE_PAIR);
      fit("host.call", new Trial(nearest, BROADCAST, SHORT_BYTES));
      fit("host.step", new Trial(nearest, ALLREDUCE, SHORT_BYTES));
      fit("host.reduce", new Trial(nearest, ALLREDUCE, LONG_BYTES));
      // A slow link can hide a reduction, which still takes no less than a copy.
      costs.merge("host.reduce", requireNonNull(costs.get("host.copy")), Math::max);
    }
    Trial flood = new Trial(Trial.Ranks.TWO_HOSTS, FLOOD, LONG_BYTES);
    if (measured.has(flood)) {
      fit("host.bandwidth", flood);
    }
  }

  /** What {@code --network} takes. */
  public String description() {
    return description(measured.ranksPerHost(), measured.ranks());
  }

  /** A table of the trials that were not used for the fit, with the errors of their predictions. */
  public String check() {
    StringBuilder table = new StringBuilder();
    table.append(
        "%-18s %12s %12s %7s%n".formatted("one round of", "measured us", "predicted us", "error"));
    List<Double> errors = new ArrayList<>();
    for (Trial trial : Trial.forCheck()) {
      double predicted = predict(trial);
      double error = 100 * (predicted / measured.of(trial) - 1);
      errors.add(Math.abs(error));
      table.append(
          String.format(
              Locale.ROOT,
              "%-18s %12.2f %12.2f %+6.0f%%%n",
              trial.workload(),
              1e6 * measured.of(trial),
              1e6 * predicted,
              error));
    }
    Collections.sort(errors);
    return table
        + String.format(
            Locale.ROOT,
            "The median error is %.0f%%, and the worst %.0f%%.",
            errors.get(errors.size() / 2),
            errors.getLast());
  }

  private void fitLink(String prefix, Trial.Ranks pair) {
    Trial pingPong = new Trial(pair, PINGPONG, LONG_BYTES);
    Trial exchange = new Trial(pair, EXCHANGE, LONG_BYTES);
    if (!measured.has(pingPong)) {
      return;
    }
    setShortCosts(prefix, pair);
    costs.putIfAbsent(prefix + "copy", LEAST_COST);
    fit(prefix + "bandwidth", pingPong);
    // If both directions at once take no longer than one, the link hides what the copies cost.
    if (measured.of(exchange) > 1.15 * measured.of(pingPong) / 2) {
      fit(prefix + "copy", exchange);
    } else {
      costs.put(prefix + "copy", requireNonNull(costs.get("host.copy")));
    }
  }

  /**
   * A short message takes the latency and two overheads. In a stream each takes an overhead and the
   * gap, and in an exchange the gap takes the latency's place if it is longer.
   */
  private void setShortCosts(String prefix, Trial.Ranks pair) {
    double trip = 1e9 * measured.of(new Trial(pair, PINGPONG, SHORT_BYTES)) / 2;
    double exchange = 1e9 * measured.of(new Trial(pair, EXCHANGE, SHORT_BYTES));
    double stream = 1e9 * measured.of(new Trial(pair, STREAM, SHORT_BYTES));
    double streamed = (stream - 2 * trip) / (Workload.STREAM_MESSAGES - 1);
    boolean hasGap = exchange > 1.1 * trip;
    double overhead = Math.clamp(hasGap ? exchange - streamed : streamed, 0, trip / 2);
    costs.put(prefix + "overhead", overhead);
    costs.put(prefix + "latency", trip - 2 * overhead);
    costs.put(prefix + "gap", hasGap ? exchange - 2 * overhead : 0);
  }

  /** Sets a cost to the highest at which the trial is not predicted too long. */
  private void fit(String cost, Trial trial) {
    double low = LEAST_COST;
    double high = MOST_COST;
    for (int i = 0; i < BISECTIONS; i++) {
      double middle = Math.sqrt(low * high);
      costs.put(cost, middle);
      if (predict(trial) > measured.of(trial)) {
        high = middle;
      } else {
        low = middle;
      }
    }
    costs.put(cost, low);
  }

  private double predict(Trial trial) {
    int ranks =
        switch (trial.ranks()) {
          case ONE -> 1;
          case LOCAL_PAIR, REMOTE_PAIR -> 2;
          case TWO_HOSTS -> measured.floodRanks();
          case ALL -> measured.ranks();
        };
    int ranksPerHost =
        switch (trial.ranks()) {
          case ONE, LOCAL_PAIR -> ranks;
          case REMOTE_PAIR, TWO_HOSTS -> ranks / 2;
          case ALL -> measured.ranksPerHost();
        };
    Simulator simulator =
        Simulator.of(ranks).network(Network.parse(description(ranksPerHost, ranks)));
    // The difference leaves out the first rounds, in which the ranks fall into step.
    Duration more =
        predict(simulator, trial, 2 * PREDICTED_ROUNDS)
            .minus(predict(simulator, trial, PREDICTED_ROUNDS));
    return more.toNanos() / 1e9 / PREDICTED_ROUNDS;
  }

  private static Duration predict(Simulator simulator, Trial trial, int rounds) {
    return simulator.predict(comm -> {
      Runnable round = trial.workload().prepare(comm);
      for (int i = 0; i < rounds; i++) {
        round.run();
      }
    });
  }

  private String description(int ranksPerHost, int ranks) {
    StringJoiner text = new StringJoiner(",");
    costs.forEach((key, cost) ->
        text.add(
            key
                + "="
                + (key.matches(".*(latency|overhead|gap|call|step)")
                    ? Math.round(cost) + "ns"
                    : Math.round(1e9 / cost) + "m")));
    if (ranksPerHost < ranks) {
      text.add("ranksPerHost=" + ranksPerHost);
    }
    return text.toString();
  }
}
