package dev.tutti.engine.progress;

import dev.tutti.Request;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.spi.Observer.Query;
import dev.tutti.request.CompletionQueue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;

/** Has each watched operation say when it is over, so that none need be asked. */
final class Completions implements CompletionQueue {
  // Observers and arbiters are shown so many operations at most.
  private static final int MOST_SHOWN = 32;

  private final Member member;
  private final Progress progress;
  private final SequencedMap<Long, Operation> pending = new LinkedHashMap<>();
  private final SequencedMap<Long, Operation> over = new LinkedHashMap<>();

  Completions(Member member, Progress progress) {
    this.member = member;
    this.progress = progress;
  }

  @Override
  public void add(long number, Request request) {
    member.guard.enter("RequestSet.add");
    try {
      RequestSets.check(member, "RequestSet.add", List.of(request));
      Operation operation = ((AsyncRequest) request).operation;
      if (operation.whenOver != null) {
        throw member.invalid("RequestSet.add", operation + " is in a set already");
      }
      if (operation.isDone()) {
        over.put(number, operation);
        progress.waits.changed();
      } else {
        pending.put(number, operation);
        operation.whenOver = () -> over.put(number, pending.remove(number));
      }
    } finally {
      member.guard.leave();
    }
  }

  @Override
  public long next(boolean waits) {
    member.guard.enterUnbroken(waits ? "awaitSome" : "testSome");
    try {
      // Another thread may take the chosen one while an arbiter decides.
      long number;
      do {
        number = choose(waits);
      } while (number != NONE && over.remove(number) == null);
      return number;
    } finally {
      member.guard.leave();
    }
  }

  private long choose(boolean waits) {
    if (waits && (!progress.hasArbiter() || pending.size() > MOST_SHOWN)) {
      awaitOne();
    }
    if (!progress.hasArbiter() && !over.isEmpty()) {
      return over.firstEntry().getKey();
    }
    List<Map.Entry<Long, Operation>> shown =
        Stream.concat(over.entrySet().stream(), pending.entrySet().stream())
            .limit(progress.hasArbiter() ? MOST_SHOWN : 1)
            .toList();
    if (shown.isEmpty()) {
      return NONE;
    }
    Query query = waits ? Query.AWAIT_ANY : Query.TEST_ANY;
    int index = progress.ask(query, shown.stream().map(Map.Entry::getValue).toList());
    progress.answer(query, index);
    if (index >= 0) {
      return shown.get(index).getKey();
    }
    // Without an arbiter, the question about one has advanced them all.
    return progress.hasArbiter() || over.isEmpty() ? NONE : over.firstEntry().getKey();
  }

  private void awaitOne() {
    if (over.isEmpty()) {
      member.guard.threads.noteCaller();
      progress.waits.await(
          new Waits.Wait(
              pending.values().stream().limit(MOST_SHOWN).toList(),
              /* endsByCompletion= */ false,
              () -> !over.isEmpty() || pending.isEmpty(),
              () -> Progress.failOneIfAllAreHopeless(pending.sequencedValues())));
    }
  }
}
