package dev.tutti.simulator.threads;

import dev.tutti.simulator.SimulationFailure.Kind;
import dev.tutti.simulator.outcome.Outcome;
import dev.tutti.simulator.setup.RunLimit;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * Waits for a run on the caller's thread. A rank that lets another run while it holds a lock, or
 * inside a class initialiser, can stop the next rank for ever; only the wall clock reveals that.
 * The watchdog then ends the run, as it does one that passes its time limit, and otherwise never
 * influences it.
 */
final class Watchdog {
  private static final int FRAMES_SHOWN = 12;
  private static final long MILLIS_TO_UNWIND = 500;

  private final Outcome outcome;
  private final Scheduler scheduler;
  private final Duration limit;
  private final RunLimit runLimit;
  private final Activity activity;
  private final long startNanos = System.nanoTime();
  private long lastCallNanos = startNanos;
  private long steps;
  private boolean hasWarned;

  Watchdog(Scheduler scheduler, RunContext run) {
    this.outcome = run.outcome();
    this.scheduler = scheduler;
    this.limit = run.setup().stallLimit;
    this.runLimit = run.setup().runLimit;
    this.activity = run.activity();
  }

  void awaitEnd() {
    try {
      if (watch()) {
        joinRanks();
      }
    } catch (InterruptedException e) {
      RankThread running = scheduler.running();
      RankThread rank = running == null ? scheduler.ranks.getFirst() : running;
      outcome.failOutside(
          Kind.INTERRUPTED,
          rank.number,
          "the run was interrupted while rank " + rank.number + " ran" + stackText(stack(rank)));
      scheduler.releaseAll();
      Optional.ofNullable(rank.thread).ifPresent(Thread::interrupt);
      try {
        joinRanks();
      } catch (InterruptedException _) {
        // The caller wants to leave at once; the ranks unwind by themselves.
      }
      Thread.currentThread().interrupt();
    }
  }

  /** Says whether the ranks can be expected to end. */
  private boolean watch() throws InterruptedException {
    long handovers = -1;
    List<StackTraceElement> stack = List.of();
    while (!scheduler.ended.await(Math.min(limit.toNanos(), nanosLeft()), TimeUnit.NANOSECONDS)) {
      Optional<String> passed = passedLimit();
      if (passed.isPresent()) {
        return stop(passed.get());
      }
      long handoversBefore = handovers;
      List<StackTraceElement> stackBefore = stack;
      handovers = scheduler.handovers();
      RankThread running = scheduler.running();
      stack = running == null ? List.of() : stack(running);
      // A failed run does not wait for a rank that will not unwind.
      if (running != null
          && handovers == handoversBefore
          && (outcome.isOver() || (stack.equals(stackBefore) && reportIfStuck(running, stack)))) {
        scheduler.releaseAll();
        return true;
      }
    }
    return true;
  }

  private long nanosLeft() {
    return runLimit.time().toNanos() - (System.nanoTime() - startNanos);
  }

  private Optional<String> passedLimit() {
    long now = System.nanoTime();
    if (activity.calls + scheduler.handovers() != steps) {
      steps = activity.calls + scheduler.handovers();
      lastCallNanos = now;
    }
    if (nanosLeft() <= 0) {
      return Optional.of(String.format(Locale.ROOT, "%.1f s", (double) (now - startNanos) / 1e9));
    }
    return now - lastCallNanos > runLimit.silence().toNanos()
        ? Optional.of(runLimit.silence().toSeconds() + " s in which no rank made a call")
        : Optional.empty();
  }

  /** A rank that only computes cannot be stopped, and is left to run. */
  private boolean stop(String passed) throws InterruptedException {
    outcome.fail(scheduler.neverEnding(passed));
    Optional.ofNullable(scheduler.running()).map(rank -> rank.thread).ifPresent(Thread::interrupt);
    boolean hasEnded = scheduler.ended.await(MILLIS_TO_UNWIND, TimeUnit.MILLISECONDS);
    if (!hasEnded) {
      scheduler.releaseAll();
    }
    return hasEnded;
  }

  private boolean reportIfStuck(RankThread rank, List<StackTraceElement> stack) {
    Thread thread = rank.thread;
    Thread.State state = thread == null ? Thread.State.NEW : thread.getState();
    boolean wantsLock =
        state == Thread.State.BLOCKED
            || (state == Thread.State.WAITING
                && stack.stream()
                    .anyMatch(frame ->
                        frame.getClassName().startsWith("java.util.concurrent.locks.Reentrant")));
    Optional<RankThread> initialising =
        scheduler.ranks.stream()
            .filter(other -> other.number != rank.number && isInInitialiser(other))
            .findFirst();
    if (wantsLock || initialising.isPresent()) {
      String reason =
          wantsLock
              ? "it waits for a lock. Simulated ranks share static fields, and one must not communicate while it holds a lock that another needs"
              : "rank %d communicates inside a static initialiser, which stops other ranks"
                  .formatted(initialising.orElseThrow().number);
      outcome.failOutside(
          Kind.STALLED,
          rank.number,
          "rank %d is stuck: %s%s".formatted(rank.number, reason, stackText(stack)));
      return true;
    }
    // It may be waiting for a long computation on other threads, so this is no proof.
    if (state == Thread.State.WAITING && !hasWarned) {
      hasWarned = true;
      System.err.printf(
          "tutti: rank %d has been waiting outside Tutti; no other rank runs until it goes on%s%n",
          rank.number, stackText(stack));
    }
    return false;
  }

  private void joinRanks() throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    for (RankThread rank : scheduler.ranks) {
      Thread thread = rank.thread;
      if (thread != null) {
        thread.join(Duration.ofNanos(deadline - System.nanoTime()));
      }
    }
  }

  private static boolean isInInitialiser(RankThread rank) {
    return stack(rank).stream().anyMatch(frame -> frame.getMethodName().equals("<clinit>"));
  }

  private static List<StackTraceElement> stack(RankThread rank) {
    Thread thread = rank.thread;
    return thread == null ? List.of() : Arrays.asList(thread.getStackTrace());
  }

  private static String stackText(List<StackTraceElement> stack) {
    return stack.stream()
        .limit(FRAMES_SHOWN)
        .map(frame -> "\n      at " + frame)
        .collect(Collectors.joining());
  }
}
