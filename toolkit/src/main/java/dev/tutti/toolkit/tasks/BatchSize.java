package dev.tutti.toolkit.tasks;

import dev.tutti.toolkit.tasks.Messages.Report;

/** Learns from the reports how many tasks make a batch. */
final class BatchSize {
  private static final double LEAST_SECONDS = 1e-3;
  private static final int MOST_TASKS = 1024;
  private static final int FRAMING_BYTES = 6;
  private static final double WEIGHT_OF_LATEST = 0.25;
  private static final double FADING_OF_LONGEST = 0.95;

  private boolean isKnown;
  private double meanSeconds;
  private double meanBytes;
  private double longest;

  /** The bytes are those of the tasks that were done, and of their results. */
  void learn(Report report, long bytes) {
    int count = report.outcomes().size();
    double weight = isKnown ? WEIGHT_OF_LATEST : 1;
    meanSeconds += weight * (report.seconds() / count - meanSeconds);
    meanBytes += weight * ((double) bytes / count + FRAMING_BYTES - meanBytes);
    longest = Math.max(report.longest(), longest * FADING_OF_LONGEST);
    isKnown = true;
  }

  /** How long a worker's batch should take: long enough for rank 0 to finish a task meanwhile. */
  double seconds() {
    return Math.max(LEAST_SECONDS, 2 * longest);
  }

  /** How many tasks take so long. */
  int tasksFor(double seconds) {
    double fitting = Math.min(seconds / meanSeconds, Messages.BATCH_BYTES / meanBytes);
    return isKnown ? Math.clamp(Math.round(fitting), 1, MOST_TASKS) : 1;
  }

  /** Whether waiting for a message after each task would cost a worker much of its time. */
  boolean areTasksShort() {
    return isKnown && meanSeconds < LEAST_SECONDS;
  }
}
