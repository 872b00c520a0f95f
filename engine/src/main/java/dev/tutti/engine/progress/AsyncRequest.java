package dev.tutti.engine.progress;

import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.call.RequestFuture;
import dev.tutti.engine.spi.Observer.Query;
import dev.tutti.request.CompletionQueue;
import dev.tutti.request.EngineRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The program's handle on an operation. */
public class AsyncRequest implements EngineRequest {
  final Member member;
  final Progress progress;
  Operation operation;

  /** Whether a wait or test has told the program of the completion. */
  boolean reported;

  public AsyncRequest(Operation operation) {
    this.member = operation.member;
    this.progress = operation.progress;
    this.operation = operation;
  }

  @Override
  public final Status await() {
    member.guard.enterUnbroken("await");
    try {
      progress.await(operation);
      report();
      return operation.status();
    } finally {
      member.guard.leave();
    }
  }

  @Override
  public final boolean test() {

    member.guard.enterUnbroken("test");
    try {
      if (reported) {
        progress.advanceOthers();
      }
      boolean done = reported || progress.test(Query.TEST, operation);
      progress.answer(Query.TEST, done ? 1 : 0);
      if (done) {
        report();
      }
      return done;
    } finally {
      member.guard.leave();
    }
  }

  @Override
  public final boolean cancel() {
    member.guard.enterUnbroken("cancel");
    try {
      if (operation.callType() != CallType.RECEIVE) {
        throw member.invalid("cancel", "only a receive can be cancelled, not " + operation);
      }
      if (!operation.isDone()) {
        progress.ask(Query.CANCEL, List.of(operation));
      }
      boolean cancelled = progress.answer(Query.CANCEL, operation.cancel() ? 1 : 0) == 1;
      if (cancelled) {
        report();
      }
      return cancelled;
    } finally {
      member.guard.leave();
    }
  }

  @Override
  public final CompletableFuture<Status> toFuture() {
    return RequestFuture.of(this, member.guard);
  }

  @Override
  public final CompletionQueue newQueue() {
    return new Completions(member, progress);
  }

  @Override
  public final @Nullable Span allocated() {
    return operation.allocated();
  }

  final void report() {
    if (!reported && progress.observer != null) {
      progress.observer.reported(operation);
    }
    reported = true;
    operation.throwIfFailed();
    operation = keepOfSuccess(operation);
  }

  /** What stands for the operation once the program knows that it went well. */
  protected Operation keepOfSuccess(Operation operation) {
    return operation;
  }

  @Override
  public final void awaitAllOf(List<? extends Request> requests) {
    RequestSets.awaitAll(member, progress, requests);
  }

  @Override
  public final boolean testAllOf(List<? extends Request> requests) {
    return RequestSets.testAll(member, progress, requests);
  }

  @Override
  public final int awaitAnyOf(List<? extends Request> requests) {
    return RequestSets.any(member, progress, "awaitAny", requests, Query.AWAIT_ANY);
  }

  @Override
  public final int testAnyOf(List<? extends Request> requests) {
    return RequestSets.any(member, progress, "testAny", requests, Query.TEST_ANY);
  }

  @Override
  public final String toString() {
    return operation.toString();
  }
}
