package dev.tutti.diagnostics.intercept;

import static java.util.Objects.requireNonNull;

import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.diagnostics.journal.CallSummary;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.RequestFuture;
import dev.tutti.request.CompletionQueue;
import dev.tutti.request.EngineRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A request whose calls are recorded or replayed. */
class JournaledRequest implements EngineRequest {
  final JournaledWorld world;
  final CallOutcome handle;
  @Nullable Request live;
  private final String text;

  private JournaledRequest(JournaledWorld world, JournalCall maker) {
    this.world = world;
    this.handle = maker.own;
    this.text = maker.note.isEmpty() ? maker.summary().toString() : maker.note;
  }

  static Request start(JournaledWorld world, JournalCall call, Supplier<Request> live) {
    JournaledRequest request = new JournaledRequest(world, call);
    world.handler.run(call, () -> request.live = live.get());
    request.track();
    return request;
  }

  static PersistentRequest prepare(
      JournaledWorld world, JournalCall call, Supplier<PersistentRequest> live) {
    Persistent request = new Persistent(world, call);
    world.handler.run(call, () -> request.live = live.get());
    return request;
  }

  @Override
  public final Status await() {
    var _ = ask(CallType.AWAIT, List.of(this), this::collect);
    return handle.status;
  }

  @Override
  public final boolean test() {
    return ask(CallType.TEST, List.of(this), () -> live().test() ? collect() : 0) == 1;
  }

  @Override
  public final boolean cancel() {
    return ask(CallType.CANCEL, List.of(this), () -> live().cancel() ? collect() : 0) == 1;
  }

  @Override
  public final void awaitAllOf(List<? extends Request> requests) {
    var _ =
        ask(
            CallType.AWAIT_ALL,
            requests,
            () -> {
              Request.awaitAll(lives(requests));
              return collectAll(requests);
            });
  }

  @Override
  public final boolean testAllOf(List<? extends Request> requests) {
    LongSupplier live = () -> Request.testAll(lives(requests)) ? collectAll(requests) : 0;
    return ask(CallType.TEST_ALL, requests, live) == 1;
  }

  @Override
  public final int awaitAnyOf(List<? extends Request> requests) {
    LongSupplier live = () -> collectOne(requests, Request.awaitAny(lives(requests)));
    return (int) ask(CallType.AWAIT_ANY, requests, live);
  }

  @Override
  public final int testAnyOf(List<? extends Request> requests) {
    LongSupplier live = () -> collectOne(requests, Request.testAny(lives(requests)));
    return (int) ask(CallType.TEST_ANY, requests, live);
  }

  @Override
  public final CompletableFuture<Status> toFuture() {
    return RequestFuture.of(this, world.handler.guard);
  }

  @Override
  public final CompletionQueue newQueue() {
    CompletionQueue queue = live instanceof EngineRequest real ? real.newQueue() : null;
    return new CompletionQueue() {
      @Override
      public void add(long number, Request request) {
        if (queue != null) {
          queue.add(number, lives(List.of(request)).getFirst());
        }
      }

      // The record knows the queue by the request that it began with.
      @Override
      public long next(boolean waits) {
        JournalCall call =
            new JournalCall(waits ? CallType.AWAIT_SOME : CallType.TEST_SOME, 0, handle.number);
        return world.handler.ask(call, () -> List.of(requireNonNull(queue).next(waits))).getFirst();
      }
    };
  }

  @Override
  public final @Nullable Span allocated() {
    return handle.allocates && !handle.filled.isEmpty() ? handle.filled.getFirst() : null;
  }

  @Override
  public final String toString() {
    return text;
  }

  final void track() {
    if (!handle.filled.isEmpty()) {
      handle.receiving = world.receiving;
      world.receiving.add(handle);
    }
  }

  private long ask(CallType method, List<? extends Request> requests, LongSupplier live) {
    long[] numbers = new long[requests.size()];
    List<CallOutcome> pending = new ArrayList<>();
    int index = 0;
    for (Request request : requests) {
      long number = numberOf(request);
      numbers[index++] = number;
      if (number != 0
          && request instanceof JournaledRequest journaled
          && journaled.handle.isPending) {
        pending.add(journaled.handle);
      }
    }
    JournalCall call = new JournalCall(method, 0, CallSummary.requests(numbers));
    call.subjects = pending;
    List<Long> answer =
        world.handler.ask(
            call, () -> List.of(live.getAsLong()).subList(0, CallSummary.answerCount(method)));
    for (CallOutcome each : pending) {
      if (!each.isPending && each.receiving != null) {
        each.receiving.remove(each);
      }
    }
    return answer.isEmpty() ? 0 : answer.getFirst();
  }

  /** Gives 0 for what this rank did not make, which the engine will refuse. */
  @SuppressWarnings("ReferenceEquality")
  private long numberOf(@Nullable Request request) {
    return request instanceof JournaledRequest journaled && journaled.world.handler == world.handler
        ? journaled.handle.number
        : 0;
  }

  private Request live() {
    return requireNonNull(live);
  }

  private List<Request> lives(List<? extends Request> requests) {
    List<Request> lives = new ArrayList<>(requests.size());
    for (Request request : requests) {
      lives.add(numberOf(request) == 0 ? request : ((JournaledRequest) request).live());
    }
    return lives;
  }

  /** Waits for the real request, notes its status, and answers 1. */
  private long collect() {
    Status status = live().await();
    if (handle.isPending) {
      if (handle.allocates) {
        handle.allocated(requireNonNull(((EngineRequest) live()).allocated()));
      }
      handle.complete(status);
    }
    return 1;
  }

  private static long collectAll(List<? extends Request> requests) {
    for (int i = 0; i < requests.size(); i++) {
      var _ = collectOne(requests, i);
    }
    return 1;
  }

  private static long collectOne(List<? extends Request> requests, int index) {
    if (index >= 0 && requests.get(index) instanceof JournaledRequest one && one.handle.isPending) {
      var _ = one.collect();
    }
    return index;
  }

  private static final class Persistent extends JournaledRequest implements PersistentRequest {
    Persistent(JournaledWorld world, JournalCall maker) {
      super(world, maker);
    }

    @Override
    public void start() {
      JournalCall call = new JournalCall(CallType.START, 0, handle.number);
      call.started = handle;
      world.handler.run(call, () -> ((PersistentRequest) requireNonNull(live)).start());
      handle.isPending = true;
      track();
    }

    // It cannot fail, and its only effect is that the next start does.
    @Override
    public void close() {
      if (live instanceof PersistentRequest persistent) {
        persistent.close();
      }
    }
  }
}
