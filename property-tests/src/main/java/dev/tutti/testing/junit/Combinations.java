package dev.tutti.testing.junit;

import dev.tutti.spi.KnownSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;

/** Turns a {@link TuttiTest} into one test for each transport, rank count and seed. */
final class Combinations implements TestTemplateInvocationContextProvider {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return AnnotationSupport.isAnnotated(context.getTestMethod(), TuttiTest.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    TuttiTest test =
        AnnotationSupport.findAnnotation(context.getTestMethod(), TuttiTest.class).orElseThrow();
    validate(test);
    TestSettings settings = TestSettings.parse(test.settings(), List.of(test.transports()));
    int schedules = Combination.needsChecker(test) ? test.schedules() : schedulesOfSuite(context);
    List<Combination> all = new ArrayList<>();
    for (String name : test.transports()) {
      String transport = name.strip().toLowerCase(Locale.ROOT);
      long[] seeds = transport.equals(Combination.SIMULATOR) ? test.seeds() : new long[] {0};
      for (int ranks : test.ranks()) {
        for (long seed : seeds) {
          all.add(new Combination(test, settings, transport, ranks, seed, schedules));
        }
      }
    }
    if (Combination.needsChecker(test) && all.stream().noneMatch(Combination::isSimulated)) {
      throw refusal(
          "schedules, exhaustive and replay need sim, but transports is "
              + Arrays.toString(test.transports()));
    }
    return all.stream().map(TestTemplateInvocationContext.class::cast);
  }

  static ExtensionConfigurationException refusal(String reason) {
    return new ExtensionConfigurationException("@TuttiTest: " + reason);
  }

  private static int schedulesOfSuite(ExtensionContext context) {
    String setting = "tutti.test.schedules";
    try {
      return (int)
          KnownSettings.number(setting, context.getConfigurationParameter(setting).orElse(null))
              .orElse(0);
    } catch (IllegalArgumentException e) {
      throw refusal("" + e.getMessage());
    }
  }

  private static void validate(TuttiTest test) {
    requireAtLeast(1, test.ranks().length, "the number of rank counts");
    requireAtLeast(1, test.transports().length, "the number of transports");
    requireAtLeast(1, test.seeds().length, "the number of seeds");
    requireAtLeast(1, test.timeoutSeconds(), "timeoutSeconds");
    requireAtLeast(0, test.schedules(), "schedules");
    Arrays.stream(test.ranks()).forEach(ranks -> requireAtLeast(1, ranks, "a rank count"));
    if (!test.replay().isEmpty() && test.ranks().length > 1) {
      throw refusal(
          "a replay token fits one rank count, but ranks is " + Arrays.toString(test.ranks()));
    }
  }

  private static void requireAtLeast(int least, int value, String what) {
    if (value < least) {
      throw refusal("%s is %d, but must be at least %d".formatted(what, value, least));
    }
  }
}
