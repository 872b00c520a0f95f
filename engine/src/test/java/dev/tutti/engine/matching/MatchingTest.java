package dev.tutti.engine.matching;

import static dev.tutti.PointToPoint.ANY_SOURCE;
import static dev.tutti.PointToPoint.ANY_TAG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.engine.matching.PostedReceives.Posting;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The hashed tables match as a search of two plain lists would. */
class MatchingTest {
  /** A message, or a receive, which may have wildcards. */
  record Event(boolean isMessage, long context, int source, int tag) {
    boolean matches(Event message) {
      return context == message.context
          && (source == ANY_SOURCE || source == message.source)
          && (tag == ANY_TAG || tag == message.tag);
    }
  }

  @Provide
  Arbitrary<List<Event>> events() {
    return Combinators.combine(
            Arbitraries.of(true, false),
            Arbitraries.of(1, 2),
            Arbitraries.of(ANY_SOURCE, 0, 1, 2, 3),
            Arbitraries.integers().between(-1, 8))
        .as((isMessage, id, source, tag) ->
            new Event(isMessage, Contexts.of(id, Contexts.USER), source, tag))
        .filter(event -> !event.isMessage || (event.source >= 0 && event.tag >= 0))
        .list()
        .ofMaxSize(300);
  }

  @Property(tries = 300, seed = "1")
  void eachEventPairsWithTheOldestCounterpart(@ForAll("events") List<Event> events) {
    PostedReceives<Integer> posted = new PostedReceives<>();
    UnexpectedQueue arrivals = new UnexpectedQueue();
    List<Integer> unpaired = new ArrayList<>();
    for (int i = 0; i < events.size(); i++) {
      Event event = events.get(i);
      Integer expected =
          unpaired.stream().filter(j -> pair(event, events.get(j))).findFirst().orElse(null);

      assertThat(
              event.isMessage
                  ? arrive(event, i, posted, arrivals)
                  : post(event, i, posted, arrivals))
          .isEqualTo(expected);

      if (!unpaired.remove(/* element */ expected)) {
        unpaired.add(i);
      }
    }
  }

  private static boolean pair(Event a, Event b) {
    return a.isMessage != b.isMessage && (a.isMessage ? b.matches(a) : a.matches(b));
  }

  private static Integer arrive(
      Event message, int index, PostedReceives<Integer> posted, UnexpectedQueue arrivals) {
    Integer receive = posted.take(message.context, message.source, message.tag);
    if (receive == null) {
      arrivals.add(message.source, message.context, message.tag, ElementType.BYTE, index, true)
              .transfer =
          index;
    }
    return receive;
  }

  private static Integer post(
      Event receive, int index, PostedReceives<Integer> posted, UnexpectedQueue arrivals) {
    UnexpectedMessage message = arrivals.first(receive.context, receive.source, receive.tag);
    if (message == null) {
      posted.add(receive.context, receive.source, receive.tag, new Posting<>(index));
      return null;
    }
    assertThat(message.buffer.byteSize()).isGreaterThanOrEqualTo(message.bytes);
    arrivals.remove(message);
    return (int) message.transfer;
  }
}
