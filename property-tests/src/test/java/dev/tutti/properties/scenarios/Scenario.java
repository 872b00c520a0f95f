package dev.tutti.properties.scenarios;

import dev.tutti.Communicator;
import dev.tutti.RankBody;
import dev.tutti.layers.LayerScenarios;
import dev.tutti.layers.index.IndexScenarios;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A program that checks itself, at any rank count and on any transport. Each public static method
 * of the classes below that takes a communicator is one.
 */
record Scenario(Method method) implements RankBody {
  private static final List<Class<?>> CLASSES =
      List.of(
          MessageScenarios.class,
          RequestScenarios.class,
          RequestSetScenarios.class,
          SynchronousScenarios.class,
          SubsetScenarios.class,
          ThreadScenarios.class,
          ConvenienceScenarios.class,
          ValueScenarios.class,
          CommunicatorScenarios.class,
          ErrorScenarios.class,
          AccessScenarios.class,
          OwnershipScenarios.class,
          ChannelScenarios.class,
          TypeScenarios.class,
          LayerScenarios.class,
          IndexScenarios.class);

  static List<Scenario> all() {
    return CLASSES.stream()
        .flatMap(
            type -> Arrays.stream(type.getMethods()).sorted(Comparator.comparing(Method::getName)))
        .filter(method -> List.of(method.getParameterTypes()).equals(List.of(Communicator.class)))
        .map(Scenario::new)
        .toList();
  }

  @Override
  public void run(Communicator comm) throws Exception {
    try {
      method.invoke(null, comm);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (Exception) e.getCause();
    }
  }

  @Override
  public String toString() {
    return method.getDeclaringClass().getSimpleName() + "." + method.getName();
  }
}
