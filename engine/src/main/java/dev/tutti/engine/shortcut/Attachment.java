package dev.tutti.engine.shortcut;

import dev.tutti.Span;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.p2p.Endpoint;
import dev.tutti.engine.progress.Operation;
import dev.tutti.engine.schedule.RoutineTask;
import dev.tutti.spi.Courier;
import dev.tutti.spi.Memory;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Shortcut;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** A shortcut on one channel of a communicator. */
final class Attachment implements Courier {
  final Shortcut shortcut;
  final long channel;

  private final Shortcuts shortcuts;
  private final Endpoint endpoint;
  private final Member member;
  private final int session;

  Attachment(Shortcuts shortcuts, Endpoint endpoint, long channel, Shortcut shortcut) {
    this.shortcuts = shortcuts;
    this.endpoint = endpoint;
    this.member = endpoint.member;
    this.channel = channel;
    this.shortcut = shortcut;
    session = endpoint.progress.session;
  }

  int rankOf(int jobRank) {
    return member.group.rankOf(jobRank);
  }

  /** Whether it may move a span to or from a rank of the job. */
  @SuppressWarnings("ReferenceEquality") // Spaces are told apart by identity.
  boolean serves(Span span, int jobRank) {
    return shortcut.space() == span.memory().space()
        && member.group.contains(jobRank)
        && whyUnusedWith(jobRank).isEmpty();
  }

  @Override
  public Optional<String> whyUnused() {
    return whyUnusedWith(member.jobRank((member.rank + 1) % member.group.size()));
  }

  @Override
  public void tell(int destination, long... note) {
    member.guard.holding(() -> {
      if (isInSession()) {
        shortcuts.tell(member.jobRank(destination), channel, note);
      }
    });
  }

  @Override
  public boolean hasFinished(int rank) {
    return endpoint.progress.hasFinished(member.jobRank(rank), session);
  }

  @Override
  public void await(String call, Runnable first, BooleanSupplier condition) {
    Routine waiting =
        (steps, _) -> {
          first.run();
          steps.until(condition);
          return false;
        };
    member.guard.enterUnbroken(call);
    try {
      Operation task = new RoutineTask(endpoint, null, channel, call, waiting);
      task.start();
      endpoint.progress.await(task);
      task.throwIfFailed();
    } finally {
      member.guard.leave();
    }
  }

  @Override
  public void requireUnused(String call, Predicate<Memory> test) {
    member.guard.holding(() ->
        endpoint.progress.requireUnused(
            member, call, "the memory", span -> test.test(span.memory())));
  }

  @Override
  public void detach() {
    member.guard.holding(() -> {
      shortcuts.remove(this);
      endpoint.mailbox.spaces.release(shortcut.space());
    });
  }

  private Optional<String> whyUnusedWith(int jobRank) {
    return isInSession()
        ? shortcuts.linkTo(jobRank).whyNoShortcut()
        : Optional.of("the world that it was opened on is closed");
  }

  private boolean isInSession() {
    return endpoint.progress.isInSession && endpoint.progress.session == session;
  }
}
