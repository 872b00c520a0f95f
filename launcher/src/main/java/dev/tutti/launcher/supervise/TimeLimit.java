package dev.tutti.launcher.supervise;

import dev.tutti.launcher.Job;
import dev.tutti.launcher.files.JobOutcome;
import dev.tutti.launcher.files.RankProperties;
import dev.tutti.launcher.files.RankState;
import dev.tutti.launcher.output.Seconds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The launcher's side of a timeout. Every {@code RankWatch} knows the deadline too, and answers by
 * itself, so that no question has to reach other hosts.
 */
final class TimeLimit {
  private static final Duration TIME_TO_ANSWER = Duration.ofMillis(1500);
  private static final Duration TIME_TO_ANSWER_IF_RUNNING = Duration.ofSeconds(8);
  private static final Duration PAUSE = Duration.ofMillis(20);

  private final Job job;
  private final long deadlineMillis;

  private TimeLimit(Job job, long deadlineMillis) {
    this.job = job;
    this.deadlineMillis = deadlineMillis;
  }

  static TimeLimit of(Job job) {
    String deadline =
        job.spec().timeout().isEmpty() ? null : job.settings().get(RankProperties.DEADLINE);
    return new TimeLimit(job, deadline == null ? Long.MAX_VALUE : Long.parseLong(deadline));
  }

  boolean hasPassed() {
    return System.currentTimeMillis() >= deadlineMillis;
  }

  /** Collects the ranks' answers. */
  JobOutcome report() throws InterruptedException {
    Map<Integer, RankState> states = new HashMap<>();
    long start = System.nanoTime();
    while (!readInto(states) && System.nanoTime() - start < patience(states).toNanos()) {
      Thread.sleep(PAUSE);
    }
    List<String> lines = new ArrayList<>();
    lines.add("the job timed out after " + Seconds.of(job.spec().timeout().orElseThrow()));
    for (int rank = 0; rank < job.ranks() && !states.isEmpty(); rank++) {
      lines.add(line(rank, states));
    }
    return JobOutcome.failure(String.join(System.lineSeparator(), lines));
  }

  /** On a busy machine, a healthy rank can be late. */
  private static Duration patience(Map<Integer, RankState> states) {
    return states.values().stream()
            .anyMatch(state -> state.doing().isEmpty() && !isStopped(state.pid()))
        ? TIME_TO_ANSWER_IF_RUNNING
        : TIME_TO_ANSWER;
  }

  /** Returns whether no more answers can come. */
  private boolean readInto(Map<Integer, RankState> states) {
    boolean isComplete = true;
    for (int rank = 0; rank < job.ranks(); rank++) {
      RankState state = states.get(rank);
      if (state == null || state.doing().isEmpty()) {
        state = RankState.read(job.directory(), rank).orElse(null);
      }
      if (state != null) {
        states.put(rank, state);
      }
      isComplete &= state != null && !state.doing().isEmpty();
    }
    return isComplete;
  }

  private static String line(int rank, Map<Integer, RankState> states) {
    RankState state = states.get(rank);
    if (state == null) {
      return "rank " + rank + " has not started, or cannot write to the job directory";
    }
    if (state.doing().isEmpty()) {
      return isStopped(state.pid())
          ? "rank " + rank + " is stopped by a signal or a debugger"
          : "rank " + rank + " does not answer: its process is stopped, or its JVM is paused";
    }
    return state.line(
        rank,
        other -> {
          RankState peer = states.get(other);
          return peer != null
              && !state.meeting().isEmpty()
              && peer.meeting().equals(state.meeting());
        });
  }

  /** Only Linux can tell. */
  private static boolean isStopped(long pid) {
    try {
      return Files.readAllLines(Path.of("/proc", "" + pid, "status")).stream()
          .anyMatch(line -> line.matches("State:\\s+[Tt] .*"));
    } catch (IOException unknown) {
      return false;
    }
  }
}
