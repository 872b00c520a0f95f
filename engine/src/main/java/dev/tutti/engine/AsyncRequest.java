package dev.tutti.engine;

import dev.tutti.Request;
import dev.tutti.Status;
import dev.tutti.engine.spi.Observer.Query;
import dev.tutti.spi.RankRequest;
import java.util.List;

/** The program's handle on an operation. */
class AsyncRequest implements RankRequest {
  final Member member;
  Operation operation;

  /** Whether a wait or test has told the program of the completion. */
  boolean reported;

  AsyncRequest(Operation operation) {
    this.member = operation.member;
    this.operation = operation;
  }

  @Override
  public final Status await() {
    member.state.guard.enter("await");
    try {
      member.state.progress.await(operation);
      report();
      return operation.status();
    } finally {
      member.leave();
    }
  }

  @Override
  public final boolean test() {
    RankState state = member.state;
    state.guard.enter("test");
    try {
      if (reported) {
        state.progress.advanceOthers();
      }
      boolean done = reported || state.progress.test(Query.TEST, operation);
      state.answer(Query.TEST, done ? 1 : 0);
      if (done) {
        report();
      }
      return done;
    } finally {
      member.leave();
    }
  }

  @Override
  public final boolean cancel() {
    member.state.guard.enter("cancel");
    try {
      if (!(operation instanceof Receive receive)) {
        throw member.invalid("cancel", "only a receive can be cancelled, not " + operation);
      }
      if (!receive.isDone()) {
        member.state.progress.ask(Query.CANCEL, List.of(receive));
      }
      boolean cancelled = member.state.answer(Query.CANCEL, receive.cancel() ? 1 : 0) == 1;
      if (cancelled) {
        report();
      }
      return cancelled;
    } finally {
      member.leave();
    }
  }

  final void report() {
    if (!reported && member.state.observer != null) {
      member.state.observer.reported(operation);
    }
    reported = true;
    operation.throwIfFailed();
  }

  @Override
  public final void awaitAllOf(List<? extends Request> requests) {
    RequestSets.awaitAll(member, requests);
  }

  @Override
  public final boolean testAllOf(List<? extends Request> requests) {
    return RequestSets.testAll(member, requests);
  }

  @Override
  public final int awaitAnyOf(List<? extends Request> requests) {
    return RequestSets.any(member, "awaitAny", requests, Query.AWAIT_ANY);
  }

  @Override
  public final int testAnyOf(List<? extends Request> requests) {
    return RequestSets.any(member, "testAny", requests, Query.TEST_ANY);
  }

  @Override
  public final String toString() {
    return operation.toString();
  }
}
