package dev.tutti.engine;

import dev.tutti.Request;
import dev.tutti.engine.spi.Observer.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Waits for, and tests, several requests of one rank. */
final class RequestSets {
  private RequestSets() {}

  static void awaitAll(Member member, List<? extends Request> requests) {
    member.state.guard.enter("awaitAll");
    try {
      check(member, "awaitAll", requests);
      Progress progress = member.state.progress;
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
      member.leave();
    }
  }

  static boolean testAll(Member member, List<? extends Request> requests) {
    member.state.guard.enter("testAll");
    try {
      check(member, "testAll", requests);
      member.state.progress.advanceOthers();
      reportFailure(requests);
      for (Request request : requests) {
        Operation operation = ((AsyncRequest) request).operation;
        if (!operation.isDone()) {
          member.state.progress.relax(operation);
          return member.state.answer(Query.TEST, 0) == 1;
        }
      }
      requests.forEach(request -> ((AsyncRequest) request).report());
      return member.state.answer(Query.TEST, 1) == 1;
    } finally {
      member.leave();
    }
  }

  static int any(Member member, String call, List<? extends Request> requests, boolean blocks) {
    member.state.guard.enter(call);
    try {
      check(member, call, requests);
      member.state.progress.advanceOthers();
      int index = firstUnreportedCompletion(requests);
      List<Operation> incomplete = index < 0 ? incomplete(requests) : List.of();
      if (!incomplete.isEmpty()) {
        if (blocks) {
          member.state.progress.awaitAny(incomplete);
        } else {
          member.state.progress.relax(incomplete.getFirst());
        }
        index = firstUnreportedCompletion(requests);
      }
      member.state.answer(Query.ANY, index);
      if (index >= 0) {
        ((AsyncRequest) requests.get(index)).report();
      }
      return index;
    } finally {
      member.leave();
    }
  }

  private static int firstUnreportedCompletion(List<? extends Request> requests) {
    int index = 0;
    for (Request each : requests) {
      AsyncRequest request = (AsyncRequest) each;
      if (!request.reported && request.operation.isDone()) {
        return index;
      }
      index++;
    }
    return -1;
  }

  private static List<Operation> incomplete(List<? extends Request> requests) {
    List<Operation> operations = new ArrayList<>();
    for (Request request : requests) {
      Operation operation = ((AsyncRequest) request).operation;
      if (!operation.isDone()) {
        operations.add(operation);
      }
    }
    return operations;
  }

  private static void reportFailure(List<? extends Request> requests) {
    for (int i = 0; i < requests.size(); i++) {
      AsyncRequest request = (AsyncRequest) requests.get(i);
      if (request.operation.error() != null) {
        request.report();
      }
    }
  }

  private static void check(Member member, String call, List<? extends Request> requests) {
    for (int i = 0; i < requests.size(); i++) {
      if (!belongsTo(member.state, requests.get(i))) {
        throw member.invalid(
            call, "request " + i + " is " + requests.get(i) + ", which this rank did not start");
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean belongsTo(RankState state, @Nullable Request request) {
    return request instanceof AsyncRequest own && own.member.state == state;
  }
}
