package dev.tutti.testing.conformance;

import dev.tutti.TuttiException;
import dev.tutti.launcher.JobSpec;
import dev.tutti.testing.program.Program;
import java.time.Duration;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps a job's ranks alive between programs, and starts new ones after a crash or a hang. */
final class ProcessPool implements Target {
  // A cluster's scheduler may take its time.
  private static final Duration START_LIMIT = Duration.ofMinutes(5);
  private static final Duration EXIT_LIMIT = Duration.ofMinutes(1);

  private final JobSpec job;
  private final Predicate<String> claims;
  private @Nullable LiveJob live;
  private int starts;

  ProcessPool(JobSpec job, Predicate<String> claims) {
    this.job = job;
    this.claims = claims;
  }

  @Override
  public RunResult run(Program program, Duration limit) {
    if (program.ranks() > job.ranks()) {
      throw new IllegalArgumentException(
          "the program has %d ranks, but the pool only %d".formatted(program.ranks(), job.ranks()));
    }
    boolean survives = false;
    try {
      LiveJob ranks = live == null ? start() : live;
      ranks.send(program.encode());
      RunResult result = ranks.await("the program", limit);
      survives = result.passed() || result.kind() == RunResult.Kind.WRONG;
      return result;
    } finally {
      if (!survives) {
        discard();
      }
    }
  }

  /** How many jobs it has started. */
  int starts() {
    return starts;
  }

  @Override
  public void close() {
    try {
      if (live != null) {
        require(live.finish(EXIT_LIMIT), "end");
      }
    } finally {
      discard();
    }
  }

  private LiveJob start() {
    LiveJob started = new LiveJob(job, claims);
    live = started;
    starts++;
    require(started.await("the ranks' start", START_LIMIT), "start");
    return started;
  }

  /** No program is to blame for these, so there is nothing to shrink. */
  private void require(RunResult result, String verb) {
    if (!result.passed()) {
      throw new TuttiException(
          TuttiException.Kind.TRANSPORT,
          "%d ranks on %s failed to %s:\n%s"
              .formatted(job.ranks(), job.transport(), verb, result.detail()));
    }
  }

  private void discard() {
    if (live != null) {
      live.kill();
      live = null;
    }
  }
}
