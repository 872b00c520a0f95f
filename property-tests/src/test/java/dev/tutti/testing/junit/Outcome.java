package dev.tutti.testing.junit;

import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestExecutionResult.Status;
import org.junit.platform.testkit.engine.EngineTestKit;

/** What JUnit reports of one test, or of a method that it could not turn into tests. */
record Outcome(String name, Status status, Throwable thrown) {
  /** Runs a method of a class that is disabled for everyone else. */
  static List<Outcome> of(Class<?> fixture, String name) {
    return of(fixture, name, Map.of());
  }

  static List<Outcome> of(Class<?> fixture, String name, Map<String, String> configuration) {
    Method method =
        ReflectionSupport.findMethods(fixture, each -> each.getName().equals(name), TOP_DOWN)
            .getFirst();
    return EngineTestKit.engine("junit-jupiter")
        .configurationParameter("junit.jupiter.conditions.deactivate", "*DisabledCondition")
        .configurationParameters(configuration)
        .selectors(selectMethod(fixture, method))
        .execute()
        .allEvents()
        .finished()
        .stream()
        .filter(event ->
            event.getTestDescriptor().isTest()
                || event.getRequiredPayload(TestExecutionResult.class).getStatus()
                    != Status.SUCCESSFUL)
        .map(event -> {
          TestExecutionResult result = event.getRequiredPayload(TestExecutionResult.class);
          return new Outcome(
              event.getTestDescriptor().getDisplayName(),
              result.getStatus(),
              result.getThrowable().orElse(null));
        })
        .toList();
  }
}
