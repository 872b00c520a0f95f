package dev.tutti.engine.progress;

import static java.util.Objects.requireNonNull;

import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.link.Connection;
import dev.tutti.engine.link.IdleStrategy;
import dev.tutti.engine.link.Links;
import dev.tutti.engine.link.Membership;
import dev.tutti.engine.spi.Arbiter;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Observer;
import dev.tutti.engine.spi.Observer.Query;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SequencedCollection;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Advances everything that a rank has pending, and waits. */
public final class Progress {
  private static final int TESTS_PER_OBSTACLE_CHECK = 4096;
  private static final int MOST_SAMPLED = 32;

  public final PendingCalls pending = new PendingCalls();
  public final AbandonedTransfers abandoned = new AbandonedTransfers();

  public final @Nullable Observer observer;
  public final IdleStrategy idleStrategy;

  /** The current or last session. One lasts while any world is open. */
  public int session;

  public boolean isInSession;

  final Waits waits;
  private final SharedRank shared;
  private final Links links;
  private final Membership membership;
  private final Inbox inbox;
  private final CallGuard guard;
  private final @Nullable Arbiter arbiter;
  private final ArrayDeque<Operation> ready = new ArrayDeque<>(2);
  private final ArrayDeque<Operation> polled = new ArrayDeque<>(2);
  // The second operations of blocking calls that have two.
  private final List<Operation> companions = new ArrayList<>(0);
  private int fruitlessTests;
  private long failures;
  private long completions;

  /**
   * @param arbiter decides the answers that depend on timing, if the engine is not to
   */
  public Progress(
      Connection connection,
      Inbox inbox,
      CallGuard guard,
      List<Observer> observers,
      @Nullable Arbiter arbiter) {
    links = connection.links();
    membership = connection.membership();
    idleStrategy = connection.idleStrategy();
    this.inbox = inbox;
    this.guard = guard;
    this.arbiter = arbiter;
    observer = Observers.of(observers);
    waits = new Waits(this, guard);
    shared = new SharedRank(this, guard, waits);
    guard.use(shared);
  }

  /** Has a thread advance the pending calls while the program does not, until the session ends. */
  public void startProgressThread() {
    shared.startProgressThread();
  }

  /** The incomplete calls: the asynchronous ones, and those that other threads are blocked in. */
  public List<Operation> openCalls() {
    List<Operation> open = pending.toList();
    Stream.concat(waits.subjects().stream(), companions.stream())
        .filter(call -> !call.async && !call.isDone())
        .distinct()
        .forEach(open::add);
    return open;
  }

  public boolean hasArbiter() {
    return arbiter != null;
  }

  public boolean hasFinished(int jobRank, int session) {
    return membership.hasFinished(jobRank, session);
  }

  /** Shows the observers an answer that depends on timing. */
  public long answer(Query query, long answer) {
    if (observer != null) {
      observer.answered(query, answer);
    }
    return answer;
  }

  /** Refuses a call that would free memory while a pending request uses a span of it. */
  public void requireUnused(Member caller, String call, String memory, Predicate<Span> isPart) {
    awaitAbandoned();
    for (Operation each : openCalls()) {
      if (each.usesAny(isPart)) {
        throw caller.error(
            TuttiException.Kind.INVALID_STATE,
            call,
            "the pending %s still uses %s; await its request first".formatted(each, memory));
      }
    }
  }

  /** Queues a task that can go on. Tasks never run inside a transport's callback. */
  public void resume(Operation task) {
    ready.add(task);
  }

  /** Queues a task that waits for a condition. */
  public void pollAgain(Operation task) {
    polled.add(task);
  }

  /** Notes that a call of the program is over. */
  void completed(Operation call) {
    call.completionNumber = ++completions;
    if (call.isListed) {
      call.setPending(false);
    }
    pending.remove(call);
    if (call.error() != null) {
      failures++;
    }
    if (observer != null) {
      observer.completed(call);
    }
    if (call.whenOver != null || waits.count() > 0) {
      tellWatchers(call);
    }
  }

  private void tellWatchers(Operation call) {
    if (call.whenOver != null) {
      call.whenOver.run();
      call.whenOver = null;
    }
    waits.completed(call);
  }

  /**
   * Blocks until nothing reads or writes the memory of failed calls any more. Both ends of such a
   * transfer have begun it, so it needs only that the peer makes progress.
   */
  public void awaitAbandoned() {
    if (abandoned.isAnyMovingInPlace()) {
      BooleanSupplier isOver = () -> !abandoned.isAnyMovingInPlace();
      waits.await(new Waits.Wait(List.of(), /* endsByCompletion= */ false, isOver, () -> {}));
    }
  }

  /** How many calls of this rank have failed. */
  long failures() {
    return failures;
  }

  /** Starts an operation that the program will come back to. */
  public void startAsync(Operation operation) {
    if (pending.isFull()) {
      throw operation.member.error(
          TuttiException.Kind.INVALID_STATE,
          operation.toString(),
          "%d requests are pending, which is the limit; await some first"
              .formatted(PendingCalls.LIMIT));
    }
    operation.async = true;
    operation.start();
    if (!operation.isDone()) {
      pending.add(operation);
      operation.setPending(true);
    }
  }

  /** Blocks until the operation is over, well or badly. */
  public void await(Operation operation) {
    if (operation.isDone()) {
      advanceOthers();
    }
    while (!operation.isDone()) {
      awaitUnlessAnyFails(operation);
    }
  }

  /** Blocks until both operations of a call are over. */
  public void await(Operation first, Operation second) {
    companions.add(second);
    try {
      await(first);
      await(second);
    } finally {
      companions.remove(second);
    }
  }

  /** Blocks until the operation is over, or some other call of this rank has failed. */
  void awaitUnlessAnyFails(Operation operation) {
    if (guard.isShared()) {
      awaitAmongOthers(operation);
      return;
    }
    // The same for a rank's only thread, with nothing allocated. Callers ask again if it ends
    // early.
    if (observer != null) {
      observer.waiting(List.of(operation));
    }
    long failuresBefore = failures;
    for (long attempt = 0;
        !operation.isDone() && failures == failuresBefore && !guard.isShared(); ) {
      if (advance()) {
        attempt = 0;
      } else {
        boolean isLong = idle(attempt++);
        if (isSampleDue()) {
          sampleWait(List.of(operation));
        }
        if (isLong) {
          guard.threads.noteCaller();
          failIfHopeless(operation, true);
        }
      }
    }
    if (observer != null) {
      observer.waiting(List.of());
    }
  }

  private void awaitAmongOthers(Operation operation) {
    long failuresBefore = failures;
    waits.await(
        new Waits.Wait(
            List.of(operation),
            /* endsByCompletion= */ true,
            () -> operation.isDone() || failures != failuresBefore,
            () -> failOneIfAllAreHopeless(List.of(operation))));
  }

  /**
   * Answers a query about operations that the program does not yet know to be over.
   *
   * @return as for {@link Arbiter#decide}, but never undecided
   */
  int ask(Query query, List<Operation> operations) {
    advanceOthers();
    int answer = decide(query, operations);
    if (answer == Arbiter.UNDECIDED) {
      answer = awaitDecision(query, operations);
    }
    if (answer == Arbiter.MISS) {
      relax(operations.getFirst());
    }
    return answer;
  }

  /** Like {@link #ask} for one operation, but without a list unless an arbiter needs it. */
  public boolean test(Query query, Operation operation) {
    if (arbiter != null) {
      return ask(query, List.of(operation)) >= 0;
    }
    advance();
    boolean done = operation.isDone();
    if (!done) {
      relax(operation);
    }
    return done;
  }

  private int decide(Query query, List<Operation> operations) {
    if (arbiter != null) {
      return arbiter.decide(query, operations);
    }
    int firstDone = -1;
    int done = 0;
    for (int i = operations.size() - 1; i >= 0; i--) {
      if (operations.get(i).error() != null && query == Query.TEST) {
        return i;
      }
      if (operations.get(i).isDone()) {
        if (done++ == 0
            || operations.get(i).completionNumber < operations.get(firstDone).completionNumber) {
          firstDone = i;
        }
      }
    }
    return switch (query) {
      case CANCEL -> 0;
      case AWAIT_ANY -> done > 0 ? firstDone : Arbiter.UNDECIDED;
      case TEST -> done == operations.size() ? 0 : Arbiter.MISS;
      default -> done > 0 ? firstDone : Arbiter.MISS;
    };
  }

  private int awaitDecision(Query query, List<Operation> operations) {
    guard.threads.noteCaller();
    int[] answer = {Arbiter.UNDECIDED};
    waits.await(
        new Waits.Wait(
            operations,
            /* endsByCompletion= */ arbiter == null,
            () -> {
              answer[0] = decide(query, operations);
              return answer[0] != Arbiter.UNDECIDED;
            },
            () -> failOneIfAllAreHopeless(query == Query.AWAIT_ANY ? operations : List.of())));
    return answer[0];
  }

  /** Operations of a wait for any fail only if none can ever complete, and then one at a time. */
  static void failOneIfAllAreHopeless(SequencedCollection<Operation> operations) {
    if (!operations.isEmpty()
        && operations.stream().allMatch(each -> !each.isDone() && each.obstacle(true) != null)) {
      failIfHopeless(operations.getFirst(), true);
    }
  }

  /** Gives pending operations their turn during a call that need not wait itself. */
  void advanceOthers() {
    if (!pending.isEmpty()) {
      advance();
    }
  }

  /** Ends a test that found the operation incomplete. */
  @SuppressWarnings("ThreadPriorityCheck") // Virtual threads are not preempted.
  private void relax(Operation operation) {
    try {
      idleStrategy.relax();
    } catch (RuntimeException | Error e) {
      guard.breakWith(e);
      throw e;
    }
    if (Thread.currentThread().isVirtual()) {
      // The thread whose work it polls for may need its carrier.
      guard.threads.noteCaller();
      if (guard.threads.mayBeSeveral()) {
        Thread.yield();
      }
    }
    if (++fruitlessTests % TESTS_PER_OBSTACLE_CHECK == 0 && !operation.isDone()) {
      failIfHopeless(operation, false);
    }
  }

  /** Does what can be done now, and says whether that was anything. */
  boolean advance() {
    boolean moved;
    try {
      moved = links.poll(inbox);
    } catch (RuntimeException | Error e) {
      guard.breakWith(e);
      throw e;
    }
    for (int left = polled.size(); left > 0; left--) {
      moved |= polled.remove().advance();
    }
    for (Operation task = ready.poll(); task != null; task = ready.poll()) {
      task.advance();
      moved = true;
    }
    if (moved) {
      waits.changed();
    }
    return moved;
  }

  boolean isSampleDue() {
    return guard.watcher != null && guard.watcher.isSampleDue();
  }

  /** Tells the watcher which ranks these were waiting for while the rank was idle. */
  void sampleWait(List<Operation> operations) {
    int[] ranks = new int[0];
    for (int i = 0; i < Math.min(operations.size(), MOST_SAMPLED); i++) {
      int[] more = operations.get(i).awaitedRanks();
      ranks = Arrays.copyOf(ranks, ranks.length + more.length);
      System.arraycopy(more, 0, ranks, ranks.length - more.length, more.length);
    }
    requireNonNull(guard.watcher).waitedFor(ranks);
  }

  boolean idle(long attempt) {
    try {
      return idleStrategy.idle(attempt);
    } catch (RuntimeException | Error e) {
      guard.breakWith(e);
      throw e;
    }
  }

  private static void failIfHopeless(Operation operation, boolean blocked) {
    String obstacle = operation.obstacle(blocked);
    if (obstacle != null) {
      operation.fail(TuttiException.Kind.PEER_FINISHED, obstacle);
    }
  }
}
