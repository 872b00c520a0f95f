package dev.tutti.properties.scenarios;

import static dev.tutti.TuttiException.Kind.INVALID_ARGUMENT;
import static dev.tutti.properties.support.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Blocks;
import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.TuttiException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A call that is written on other calls gives Tutti's error too, and under its own name. */
class BadArgumentsTest {
  private static final Set<String> TAKE_ANY_TEXT = Set.of("abort", "printOnce");

  static Stream<Method> calls() {
    return Arrays.stream(Communicator.class.getMethods())
        .filter(method -> !TAKE_ANY_TEXT.contains(method.getName()))
        .filter(method -> !Arrays.stream(method.getParameterTypes()).allMatch(Class::isPrimitive));
  }

  @ParameterizedTest
  @MethodSource("calls")
  void nullIsRefusedInEveryPlace(Method call) {
    Class<?>[] types = call.getParameterTypes();
    for (int place = 0; place < types.length; place++) {
      if (types[place].isPrimitive()) {
        continue;
      }
      Object[] arguments = Arrays.stream(types).map(BadArgumentsTest::sample).toArray();
      arguments[place] = null;
      try (Communicator comm = Tutti.open()) {
        assertThatThrownBy(() -> call.invoke(comm, arguments), "argument %d", place)
            .cause()
            .isInstanceOfSatisfying(
                TuttiException.class, e -> assertThat(e.kind()).isEqualTo(INVALID_ARGUMENT))
            .hasMessageStartingWith(call.getName().replaceFirst("Async|String(s?)", ""))
            .hasMessageContainingAll("on rank 0", "null");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1})
  void aBadRootIsBlamedOnTheCallThatGotIt(int root) {
    Span data = Span.of(new int[1]);
    try (Communicator comm = Tutti.open()) {
      Map<String, Runnable> calls =
          Map.of(
              "broadcastCopy", () -> comm.broadcastCopy(data, root),
              "broadcastValue", () -> comm.broadcastValue("", Codec.STRING, root),
              "gather", () -> comm.gather(data, root),
              "gatherv", () -> comm.gatherv(data, root),
              "gatherValues", () -> comm.gatherValues("", Codec.STRING, root),
              "scatter", () -> comm.scatter(data, root),
              "scatterv", () -> comm.scatterv(Blocks.of(data, 1), root),
              "scatterValues", () -> comm.scatterValues(List.of(""), Codec.STRING, root),
              "reduceValues", () -> comm.reduceValues("", Codec.STRING, String::concat, root),
              "reduce", () -> comm.reduce(1, Op.SUM, root));
      calls.forEach((name, call) ->
          assertFails(
              INVALID_ARGUMENT, call, name + " on rank 0: root " + root + " is outside 0..0"));
    }
  }

  private static Object sample(Class<?> type) {
    return switch (type.getSimpleName()) {
      case "Span" -> Span.of(new int[1]);
      case "Blocks" -> Blocks.of(Span.of(new int[1]), 1);
      case "Op" -> Op.SUM;
      case "Codec" -> Codec.STRING;
      case "String", "Object" -> "text";
      case "List" -> List.of("text");
      case "BinaryOperator" -> (BinaryOperator<String>) String::concat;
      case "ElementType" -> ElementType.INT;
      case "Duration" -> Duration.ZERO;
      case "boolean" -> true;
      default -> 0;
    };
  }
}
