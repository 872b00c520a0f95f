package dev.tutti.engine.progress;

import dev.tutti.Request;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.spi.Arbiter;
import dev.tutti.engine.spi.Observer.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Waits for, and tests, several requests of one rank. */
final class RequestSets {
  private RequestSets() {}

  static void awaitAll(Member member, Progress progress, List<? extends Request> requests) {
    member.guard.enterUnbroken("awaitAll");
    try {
      check(member, "awaitAll", requests);

      progress.advanceOthers();
      // What one request waits for may never come once another has failed, so any failure ends
      // the wait. The count of failures says when it is worth looking for one.
      long failuresSeen = -1;
      for (int i = 0; i < requests.size(); ) {
        if (failuresSeen != progress.failures()) {
          failuresSeen = progress.failures();
          reportFailure(requests);
        }
        AsyncRequest request = (AsyncRequest) requests.get(i);
        if (request.operation.isDone()) {
          request.report();
          i++;
        } else {
          progress.awaitUnlessAnyFails(request.operation);
        }
      }
    } finally {
      member.guard.leave();
    }
  }

  static boolean testAll(Member member, Progress progress, List<? extends Request> requests) {
    member.guard.enterUnbroken("testAll");
    try {
      check(member, "testAll", requests);
      int answer = ask(progress, Query.TEST, unreported(requests));
      boolean done = answer != Arbiter.MISS;
      progress.answer(Query.TEST, done ? 1 : 0);
      if (done) {
        reportFailure(requests);
        requests.forEach(request -> ((AsyncRequest) request).report());
      }
      return done;
    } finally {
      member.guard.leave();
    }
  }

  static int any(
      Member member,
      Progress progress,
      String call,
      List<? extends Request> requests,
      Query query) {
    member.guard.enterUnbroken(call);
    try {
      check(member, call, requests);
      List<AsyncRequest> unreported = unreported(requests);
      int answer = ask(progress, query, unreported);
      if (answer == Arbiter.MISS || unreported.isEmpty()) {
        return (int) progress.answer(query, -1);
      }
      int index = (int) progress.answer(query, requests.indexOf(unreported.get(answer)));
      unreported.get(answer).report();
      return index;
    } finally {
      member.guard.leave();
    }
  }

  /** Answers 0 if there is nothing to ask about. */
  private static int ask(Progress progress, Query query, List<AsyncRequest> requests) {
    if (requests.isEmpty()) {
      progress.advanceOthers();
      return 0;
    }
    List<Operation> operations = new ArrayList<>(requests.size());
    requests.forEach(request -> operations.add(request.operation));
    return progress.ask(query, operations);
  }

  private static List<AsyncRequest> unreported(List<? extends Request> requests) {
    List<AsyncRequest> unreported = new ArrayList<>(requests.size());
    for (Request each : requests) {
      if (each instanceof AsyncRequest request && !request.reported) {
        unreported.add(request);
      }
    }
    return unreported;
  }

  private static void reportFailure(List<? extends Request> requests) {
    for (int i = 0; i < requests.size(); i++) {
      AsyncRequest request = (AsyncRequest) requests.get(i);
      if (request.operation.error() != null) {
        request.report();
      }
    }
  }

  static void check(Member member, String call, List<? extends Request> requests) {
    for (int i = 0; i < requests.size(); i++) {
      if (!belongsTo(member.guard, requests.get(i))) {
        throw member.invalid(
            call, "request " + i + " is " + requests.get(i) + ", which this rank did not start");
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean belongsTo(CallGuard guard, @Nullable Request request) {
    return request instanceof AsyncRequest own && own.member.guard == guard;
  }
}
