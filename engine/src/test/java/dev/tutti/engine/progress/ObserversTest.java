package dev.tutti.engine.progress;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.engine.spi.Observer;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ObserversTest {
  private final List<String> heard = new ArrayList<>();

  @Test
  void eachOfSeveralHearsEveryEventInTurn() throws ReflectiveOperationException {
    Observer all = of(observer("a", true), observer("b", true), observer("c", true));
    for (Method event : Observer.class.getMethods()) {
      heard.clear();
      event.invoke(
          all,
          Stream.of(event.getParameterTypes())
              .map(type -> type == long.class ? 0L : null)
              .toArray());
      String name = event.getName();
      assertThat(heard).containsExactly("a " + name, "b " + name, "c " + name);
    }
  }

  @Test
  void anyOfThemCanHoldACollectiveBack() {
    assertThat(of(observer("a", true), observer("b", true)).admits(null)).isTrue();
    assertThat(of(observer("a", false), observer("b", true)).admits(null)).isFalse();
    assertThat(of(observer("a", true), observer("b", false)).admits(null)).isFalse();
  }

  private static Observer of(Observer... all) {
    return requireNonNull(Observers.of(List.of(all)));
  }

  private Observer observer(String name, boolean admits) {
    return (Observer)
        Proxy.newProxyInstance(
            Observer.class.getClassLoader(),
            new Class<?>[] {Observer.class},
            (_, event, _) -> {
              heard.add(name + " " + event.getName());
              return admits;
            });
  }
}
