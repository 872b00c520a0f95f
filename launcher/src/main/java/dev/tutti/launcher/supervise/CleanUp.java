package dev.tutti.launcher.supervise;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What is closed after a job, last first. A failure is a warning, so the job's outcome stands. */
public final class CleanUp implements AutoCloseable {
  private record Step(String task, Closeable resource) {}

  private final List<Step> steps = new ArrayList<>();
  private final List<String> warnings;

  public CleanUp(List<String> warnings) {
    this.warnings = warnings;
  }

  /** The task completes the words "cannot ...". */
  public void add(String task, Closeable resource) {
    steps.add(new Step(task, resource));
  }

  @Override
  public void close() {
    for (Step step : steps.reversed()) {
      try {
        step.resource().close();
      } catch (IOException | RuntimeException e) {
        warnings.add("tutti: warning: cannot " + step.task() + ": " + e);
      }
    }
  }
}
