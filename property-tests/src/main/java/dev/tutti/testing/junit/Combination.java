package dev.tutti.testing.junit;

import java.util.List;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;

/** One of the tests that an annotation asks for. */
record Combination(TuttiTest test, Settings settings, String transport, int ranks, long seed)
    implements TestTemplateInvocationContext {
  static final String SIMULATOR = "sim";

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
    return isSimulated() && (seed != 0 || test.seeds().length > 1) ? name + ", seed " + seed : name;
  }
}
