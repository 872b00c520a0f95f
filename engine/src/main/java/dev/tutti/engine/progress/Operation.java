package dev.tutti.engine.progress;

import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.engine.call.CallName;
import dev.tutti.engine.call.Invocation;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.call.TypedCall;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Observer;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Something that a rank starts and that completes later: a call of the program, or a step of a
 * task. It can be started again unless it has failed, after which a transport may still hold it.
 */
public abstract class Operation implements TypedCall {
  public final Member member;
  protected final Progress progress;

  /** The task that this is a step of. */
  protected final @Nullable Operation parent;

  /** As in {@link Invocation#within}. */
  public @Nullable CallName within;

  // Its place among the asynchronous calls that are pending; see PendingCalls.
  @Nullable Operation previousPending;
  @Nullable Operation nextPending;
  boolean isListed;

  /** Whether the program goes on while this is pending. */
  public boolean async;

  /** Counts the rank's completed calls up to the last time that this one completed. */
  public long completionNumber;

  /** Runs once, when the call is next over. */
  @Nullable Runnable whenOver;

  private boolean done = true;
  private @Nullable TuttiException failure;

  protected Operation(Member member, Progress progress, @Nullable Operation parent) {
    this.progress = progress;
    this.member = member;
    this.parent = parent;
  }

  /** Does what can be done at once. */
  protected abstract void begin();

  /**
   * Why this can never complete, if that is so.
   *
   * @param blocked whether the program is blocked, and so can start nothing that would help
   */
  public abstract @Nullable String obstacle(boolean blocked);

  /** Takes back whatever can still be taken back. */
  protected abstract void withdraw();

  /** The call with its arguments. */
  protected abstract String describe();

  /** Goes on with a task that {@link Progress} has queued, and says whether it got any further. */
  protected boolean advance() {
    return false;
  }

  /** Tells a task that one of its steps is over. */
  protected void stepCompleted(Operation step) {}

  /** Says that the program goes on while this is pending, or that this is pending no longer. */
  protected void setPending(boolean isPending) {}

  /** Prepares for another start of a persistent request. */
  protected void rewind() {}

  /** Completes it with no effect if it is not too late for that, and says whether so. */
  public boolean cancel() {
    return false;
  }

  /** The memory that it has allocated for what it receives, if it does so. */
  protected @Nullable Span allocated() {
    return null;
  }

  /** Whether something that the engine cannot stop is reading or writing its memory now. */
  protected boolean isMovingInPlace() {
    return false;
  }

  /** Whether this is known to read or write a span that the test accepts. */
  public boolean usesAny(Predicate<Span> test) {
    return accesses().stream().map(Access::span).anyMatch(test);
  }

  /** Whether it may come to use spans that {@link #usesAny} does not know yet. */
  public boolean mayUseOtherSpans() {
    return false;
  }

  public final void start() {
    Observer observer = progress.observer;
    done = false;
    try {
      if (observer != null && parent == null) {
        observer.started(this);
      }
      begin();
    } catch (RuntimeException | Error e) {
      member.guard.breakWith(e);
      throw e;
    }
  }

  @Override
  public final boolean isAsync() {
    return async;
  }

  @Override
  public final boolean isDone() {
    return done;
  }

  public final boolean isReusable() {
    return done && failure == null;
  }

  public final @Nullable TuttiException error() {
    return failure;
  }

  public final void complete() {
    if (!done) {
      done = true;
      announce();
    }
  }

  private void announce() {
    if (parent != null) {
      parent.stepCompleted(this);
    } else {
      progress.completed(this);
    }
  }

  public final void fail(TuttiException error) {
    if (!done) {
      abandon(error);
      announce();
      failureAnnounced();
    }
  }

  /** Called once observers have seen the failure. */
  protected void failureAnnounced() {}

  /** Fails without telling anyone, as a step does when its task has failed. */
  public final void abandon(TuttiException error) {
    done = true;
    failure = error;
    withdraw();
  }

  public final void fail(TuttiException.Kind kind, String problem) {
    fail(member.error(kind, outermost().toString(), problem));
  }

  /**
   * Throws the failure, if any, with the stack of the call that reports it. The program then has
   * its memory back.
   */
  public final void throwIfFailed() {
    if (failure != null) {
      progress.awaitAbandoned();
      throw new TuttiException(failure.kind(), "" + failure.getMessage(), failure.getCause());
    }
  }

  /** The program's call that this belongs to. */
  public final Operation outermost() {
    return parent == null ? this : parent.outermost();
  }

  @Override
  public final String toString() {
    return CallName.describe(describe(), within);
  }

  @Override
  public final Group group() {
    return member.group;
  }

  @Override
  public final int rank() {
    return member.rank;
  }

  @Override
  public final Optional<RuntimeException> failure() {
    return Optional.ofNullable(failure);
  }
}
