package dev.tutti.engine;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.TuttiException.Kind;
import dev.tutti.spi.Steps;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Any thread of a rank may run a routine's step, so none may name one thread's memory. */
class ConfinedStepsTest extends TwoRanks {
  static List<Named<BiConsumer<Steps, Span>>> steps() {
    return List.of(
        Named.of("send", (steps, span) -> steps.send(span, 0, 1, 1, 0)),
        Named.of("source", (steps, span) -> steps.copy(span, 0, ints(1), 0, 1)),
        Named.of("target", (steps, span) -> steps.copy(ints(1), 0, span, 0, 1)),
        Named.of("indices", (steps, span) -> steps.gather(ints(1), span, ints(1), 0, 1)),
        Named.of(
            "operand", (steps, span) -> steps.reduce(Op.SUM, ints(1), 0, span, 0, ints(1), 0, 1)));
  }

  @ParameterizedTest
  @MethodSource("steps")
  void aStepIsRefusedOnceTheRankHasASecondThread(BiConsumer<Steps, Span> step) {
    comm.sendAsync(ints(1), Communicator.NO_RANK, 0).toFuture().join();
    try (Arena arena = Arena.ofConfined()) {
      Span confined = Span.of(arena.allocate(Integer.BYTES), ElementType.INT);
      Request routine =
          start((steps, _) -> {
            step.accept(steps, confined);
            return false;
          });
      assertFails(Kind.CONCURRENT_USE, routine::await, "routine on rank 0", "for one thread only");
    }
  }
}
