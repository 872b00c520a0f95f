package dev.tutti.simulator.threads;

import dev.tutti.engine.spi.Call;
import dev.tutti.simulator.choice.Move;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The thread and the clock of one simulated process. Only the rank that is running touches the
 * fields that are not volatile.
 */
public final class RankThread {
  public enum State {
    RUNNABLE,
    BLOCKED,
    ENDED
  }

  public final int number;
  final double slowdown;

  public volatile State state = State.RUNNABLE;
  volatile boolean mayRun;

  /** The thread that runs the rank's program, once it has started. */
  volatile @Nullable Thread thread;

  /** The thread that last waited for its turn; a program may hand its communicator on. */
  public volatile @Nullable Thread waiter;

  /** The calls that the program is blocked on. */
  public List<? extends Call> waitingOn = List.of();

  /** Where the program last called, in a traced run. */
  public String sourceLine = "";

  /** Whether it would go on if the answer to its query were a miss. */
  public boolean isPolling;

  /** Whether something has happened for it since it last looked. */
  public boolean hasNews;

  /** How many finishes there had been when its present wait was last examined, or -1. */
  public long finishesExamined = -1;

  /** Whether it has been given a turn for another of its threads. */
  boolean isWanted;

  /** Whether {@link Activity} has it among those that have changed. */
  boolean hasChanged;

  public int finishedSession;
  public boolean hasCrashed;

  /** How many of its moves have been made. */
  public long turns;

  public long clockNanos;

  RankThread(int number, double slowdown) {
    this.number = number;
    this.slowdown = slowdown;
  }

  /** Whether the rank's first thread is at work, and is not the calling one. */
  @SuppressWarnings("ReferenceEquality")
  boolean hasComputingThread() {
    Thread first = thread;
    return first != null
        && first != Thread.currentThread()
        && first.getState() == Thread.State.RUNNABLE;
  }

  public boolean isFirstThread() {
    return Thread.currentThread().equals(thread);
  }

  public boolean hasFinished(int session) {
    return !hasCrashed && (state == State.ENDED || finishedSession >= session);
  }

  public void work(long nanos) {
    clockNanos += slowdown == 1 ? nanos : (long) ((double) nanos * slowdown);
  }

  public Move move(
      Move.Kind kind,
      long subject,
      int option,
      long earliestNanos,
      Runnable action,
      Supplier<String> story) {
    return new Move(
        new Move.Key(kind, number, subject, option),
        turns,
        0,
        Math.max(clockNanos, earliestNanos),
        action,
        story);
  }
}
