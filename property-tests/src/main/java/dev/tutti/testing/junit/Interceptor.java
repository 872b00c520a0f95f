package dev.tutti.testing.junit;

import dev.tutti.Communicator;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Keeps JUnit from calling methods on its own test instance, and has the ranks call them. */
record Interceptor(Combination combination) implements InvocationInterceptor, ParameterResolver {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Communicator.class;
  }

  /** JUnit wants an argument even for a call that is skipped. */
  @Override
  public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return null;
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    invocation.skip();
    TestCall test = TestCall.of(context, call.getArguments());
    new Lifecycle(test).refuseWhatCannotReachARank();
    if (!combination.isSimulated()) {
      new ProcessRun(combination, test).run();
    } else if (combination.searches()) {
      new CheckedRun(combination, test).run();
    } else {
      new SimulatedRun(combination, test).run();
    }
  }
}
