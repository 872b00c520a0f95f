package dev.tutti.simulator;

import static dev.tutti.Communicator.ANY_SOURCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Message;
import dev.tutti.RankBody;
import dev.tutti.Span;
import dev.tutti.simulator.search.Contents;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code compareResults()} compares. */
class ResultsTest {
  private final Checker checker = Checker.of(3).exhaustive().compareResults();

  static Stream<Function<Span, Object>> forms() {
    return Stream.of(
        span -> span,
        span -> Blocks.of(span, 0, 2),
        span -> new Message(0, 0, span),
        Optional::of,
        span -> new Span[] {span},
        span -> List.of(span.toIntArray()),
        span -> Map.of("senders", span));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void everyFormIsComparedByContent(Function<Span, Object> form) {
    assertThat(Contents.of(form.apply(Span.of(new int[] {1, 2}))))
        .isEqualTo(Contents.of(form.apply(Span.of(new int[] {1, 2}))))
        .isNotEqualTo(Contents.of(form.apply(Span.of(new int[] {2, 1}))))
        .asString()
        .contains("[1, 2]");
  }

  @Test
  void aReturnedSpanDiffersOnlyIfItsElementsDo() {
    Verdict same = checker.check(comm -> senders(comm, true));
    same.assertClean();
    assertThat(same.schedules()).isGreaterThan(1);

    Finding finding = checker.check(comm -> senders(comm, false)).finding().orElseThrow();
    assertThat(finding.kind()).isEqualTo(Finding.Kind.RESULTS_DIFFER);
    assertThat(finding.description()).contains("[1, 2]", "[2, 1]");
  }

  @Test
  void aBodyWithoutResultsIsRefused() {
    RankBody body = Communicator::barrier;
    assertThatIllegalStateException()
        .isThrownBy(() -> checker.check(body))
        .withMessageContainingAll("Checker.check", "compareResults()", "returns nothing");
    assertThatIllegalStateException()
        .isThrownBy(() -> checker.replay("", body))
        .withMessageContaining("Checker.replay");
  }

  /** In the communicator's own memory, which is freed before the results are compared. */
  private static Span senders(Communicator comm, boolean sorted) {
    Span senders = comm.allocateInts(2);
    if (!comm.isRoot()) {
      comm.send(senders, 0, 0);
    }
    for (int i = 0; comm.isRoot() && i < 2; i++) {
      int source = comm.receive(ANY_SOURCE, 0).source();
      senders.setInt(sorted ? source - 1 : i, source);
    }
    return senders;
  }
}
