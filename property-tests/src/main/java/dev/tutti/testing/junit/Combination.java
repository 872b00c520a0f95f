package dev.tutti.testing.junit;

import dev.tutti.simulator.Simulator;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;

/** One of the tests that an annotation asks for. */
record Combination(
    TuttiTest test, TestSettings settings, String transport, int ranks, long seed, int schedules)
    implements TestTemplateInvocationContext {
  static final String SIMULATOR = "sim";

  static boolean needsChecker(TuttiTest test) {
    return test.schedules() > 0 || test.exhaustive() || !test.replay().isEmpty();
  }

  boolean searches() {
    return schedules > 0 || needsChecker(test);
  }

  Simulator simulator() {
    return settings.applyTo(Simulator.of(ranks).seed(seed));
  }

  Duration timeout() {
    return Duration.ofSeconds(test.timeoutSeconds());
  }

  boolean isSimulated() {
    return transport.equals(SIMULATOR);
  }

  @Override
  public String getDisplayName(int invocationIndex) {
    return toString();
  }

  @Override
  public List<Extension> getAdditionalExtensions() {
    return List.of(new Interceptor(this));
  }

  @Override
  public String toString() {
    String name = ranks + (ranks == 1 ? " rank on " : " ranks on ") + transport;
    if (!isSimulated()) {
      return name;
    }
    return name + (seed != 0 || test.seeds().length > 1 ? ", seed " + seed : "") + search();
  }

  private String search() {
    if (!test.replay().isEmpty()) {
      return ", replay";
    }
    if (schedules > 0) {
      return ", " + schedules + " schedules";
    }
    return test.exhaustive() ? ", all schedules" : "";
  }
}
