package dev.tutti.simulator.job;

import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.simulator.Checker;
import dev.tutti.simulator.Network;
import dev.tutti.simulator.Simulator;
import dev.tutti.simulator.log.EventLog;
import dev.tutti.simulator.trace.Trace;
import dev.tutti.spi.KnownSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The system properties through which the {@code tutti} command configures a simulated job. */
public final class JobProperties {
  private JobProperties() {}

  public static Simulator simulator(int ranks) {
    Simulator simulator = Simulator.of(ranks).seed(number("tutti.seed").orElse(0L));
    for (Map.Entry<String, String> setting : Tuning.systemProperties().entrySet()) {
      simulator = simulator.setting(setting.getKey(), setting.getValue());
    }
    simulator = text("tutti.network").map(Network::parse).map(simulator::network).orElse(simulator);
    return number("tutti.polls").map(simulator::pollBudget).orElse(simulator);
  }

  public static boolean checks() {
    return isOn("tutti.check");
  }

  public static Checker checker(Simulator simulator) {
    Checker checker = Checker.of(simulator);
    checker = number("tutti.check.schedules").map(checker::schedules).orElse(checker);
    checker =
        number("tutti.check.seconds")
            .map(Duration::ofSeconds)
            .map(checker::timeLimit)
            .orElse(checker);
    checker = isOn("tutti.check.exhaustive") ? checker.exhaustive() : checker;
    return compares() ? checker.compareResults() : checker;
  }

  public static boolean compares() {
    return isOn("tutti.check.compare");
  }

  public static Optional<String> replayToken() {
    return text("tutti.check.replay");
  }

  public static boolean predicts() {
    return text("tutti.network").isPresent();
  }

  public static boolean labels() {
    return isOn("tutti.label");
  }

  public static boolean traces() {
    return text("tutti.trace").isPresent();
  }

  public static void write(Trace trace) throws IOException {
    trace.write(Path.of(text("tutti.trace").orElseThrow()));
    if (trace.isTruncated()) {
      System.err.println(
          "tutti: the trace has only the first %d calls and messages, which is its limit"
              .formatted(EventLog.MOST_ENTRIES));
    }
  }

  private static Optional<String> text(String name) {
    return Optional.ofNullable(System.getProperty(name));
  }

  private static boolean isOn(String name) {
    return KnownSettings.isOn(name, System.getProperty(name));
  }

  private static Optional<Long> number(String name) {
    return KnownSettings.number(name, System.getProperty(name)).stream().boxed().findAny();
  }
}
