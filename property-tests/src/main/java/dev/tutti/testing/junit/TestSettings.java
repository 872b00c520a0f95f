package dev.tutti.testing.junit;

import dev.tutti.TuttiException;
import dev.tutti.simulator.Simulator;
import dev.tutti.spi.KnownSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A test's settings: the engine's, and those of single transports, which the simulator lacks. */
record TestSettings(Map<String, String> values) {
  /** Refuses a wrong setting on every transport, also one that only another would read. */
  static TestSettings parse(String[] assignments, List<String> transports) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String assignment : assignments) {
      String[] sides = assignment.split("=", 2);
      if (sides.length != 2) {
        throw Combinations.refusal("the setting '" + assignment + "' is not name=value");
      }
      values.put(sides[0].strip(), sides[1].strip());
    }
    TestSettings settings = new TestSettings(values);
    try {
      var _ = settings.applyTo(Simulator.of(1));
      KnownSettings.check(values, transports);
    } catch (TuttiException | IllegalArgumentException e) {
      // The simulator's own message names its method, which the user did not call.
      Throwable reason = e.getCause() instanceof TuttiException cause ? cause : e;
      throw Combinations.refusal("" + reason.getMessage());
    }
    return settings;
  }

  Simulator applyTo(Simulator simulator) {
    Simulator result = simulator;
    for (Map.Entry<String, String> setting : values.entrySet()) {
      if (!belongsToATransport(setting.getKey())) {
        result = result.setting(setting.getKey(), setting.getValue());
      }
    }
    return result;
  }

  List<String> asJvmOptions() {
    Map<String, String> all = new LinkedHashMap<>();
    all.put("tutti.checked", "true"); // The simulator always compares the ranks' calls.
    System.getProperties().stringPropertyNames().stream()
        .filter(TestSettings::belongsToATransport)
        .forEach(name -> all.put(name, System.getProperty(name, "")));
    all.putAll(values);
    return all.entrySet().stream().map(e -> "-D" + e.getKey() + "=" + e.getValue()).toList();
  }

  /** Such as {@code tutti.shm.budget}. */
  private static boolean belongsToATransport(String name) {
    return name.matches("tutti\\.(?!job\\.)[^.]+\\..+");
  }
}
