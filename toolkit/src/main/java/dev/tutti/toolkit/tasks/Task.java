package dev.tutti.toolkit.tasks;

/** One task on rank 0, from its submission to its outcome. */
final class Task {
  enum Stage {
    QUEUED,
    HANDED_OUT,
    ENDED,
    CANCELLED
  }

  private static final byte[] NONE = {};

  /** Counts the run's tasks in the order of their submission. */
  final long serial;

  final int inputBytes;
  Stage stage = Stage.QUEUED;

  /** The task until it has ended, and then its result or its stack trace. */
  byte[] bytes;

  boolean hasFailed;
  int rank;

  /** Runs when it has ended. */
  Runnable whenEnded = () -> {};

  Task(long serial, byte[] input) {
    this.serial = serial;
    bytes = input;
    inputBytes = input.length;
  }

  void end(Messages.Outcome outcome, int worker) {
    stage = Stage.ENDED;
    bytes = outcome.bytes();
    hasFailed = outcome.hasFailed();
    rank = worker;
    whenEnded.run();
  }

  void cancel() {
    stage = Stage.CANCELLED;
    bytes = NONE;
  }

  boolean isDone() {
    return stage == Stage.ENDED || stage == Stage.CANCELLED;
  }
}
