package dev.tutti.launcher.supervise;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.tutti.launcher.Command;
import dev.tutti.launcher.Job;
import dev.tutti.launcher.Launch;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.files.FailureFile;
import dev.tutti.launcher.files.JobOutcome;
import dev.tutti.launcher.output.InputFeed;
import dev.tutti.launcher.output.JobOutput;
import dev.tutti.launcher.process.OwnExit;
import dev.tutti.launcher.process.ProcessTree;
import dev.tutti.launcher.process.ProcessTree.Child;
import dev.tutti.launcher.process.Signal;
import dev.tutti.output.LineMerger;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.UnaryOperator;

/**
 * Starts a job's processes, watches them until all have ended or one fails, and finds the cause.
 */
public final class Supervisor {
  private static final long TICK_MILLIS = 50;
  private static final int TICKS_PER_CENSUS = 20;
  private static final Duration TIME_TO_REPORT = Duration.ofSeconds(2);
  private static final Duration TIME_FOR_OWN_SIGNAL = Duration.ofMillis(300);

  private final Launch launch;
  private final FailureFile failureFile;
  private final JobOutput output;
  private final Cancellation cancellation;
  private final ProcessTree processes = new ProcessTree();
  private final BlockingQueue<Child> exits = new LinkedBlockingQueue<>();
  private int running;
  private long ticks;

  public Supervisor(
      Launch launch, FailureFile failureFile, JobOutput output, Cancellation cancellation) {
    this.launch = launch;
    this.failureFile = failureFile;
    this.output = output;
    this.cancellation = cancellation;
  }

  /** The first process gets {@code in}, or this process's own input if that is empty. */
  public JobOutcome run(Job job, Optional<InputStream> in, Runnable started) throws IOException {
    try (InputFeed feed = new InputFeed()) {
      for (Command command : launch.commands(job)) {
        // Starting many ranks takes longer than a failure may go unnoticed.
        Optional<JobOutcome> failure = judgeNextExit(job, 0);
        if (failure.isPresent()) {
          return failure.get();
        }
        if (cancellation.isRequested()) {
          return endGracefully(job);
        }
        boolean first = processes.children().isEmpty();
        Optional<UnaryOperator<OutputStream>> route = launch.inputRoute();
        boolean isFed = first && (in.isPresent() || route.isPresent());
        Process process = start(job, command, first && !isFed ? Redirect.INHERIT : Redirect.PIPE);
        started.run();
        if (isFed) {
          feed.start(
              in.orElseGet(() -> new FileInputStream(FileDescriptor.in)),
              () -> route.orElse(UnaryOperator.identity()).apply(process.getOutputStream()));
        } else {
          process.getOutputStream().close();
        }
        int rank = command.rank().orElse(LineMerger.NO_RANK);
        output.follow(rank, process.getInputStream(), /* isError= */ false);
        output.follow(rank, process.getErrorStream(), /* isError= */ true);
      }
      return watch(job);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return JobOutcome.CANCELLED;
    } finally {
      processes.end(launch.stopSignal());
    }
  }

  private Process start(Job job, Command command, Redirect input) {
    try {
      Child child = processes.start(command, input);
      running++;
      if (!launch.watchesLauncher()) {
        processes.guard(child, launch.stopSignal());
      } else if (job.spec().debugger().isPresent()) {
        processes.guard(child, "KILL"); // A debugger suspends the thread that watches, too.
      }
      var _ = child.process().onExit().thenRun(() -> exits.add(child));
      return child.process();
    } catch (IOException e) {
      throw new LaunchException("cannot start " + nameOf(command) + ": " + e.getMessage(), e);
    }
  }

  private JobOutcome watch(Job job) throws IOException, InterruptedException {
    TimeLimit limit = TimeLimit.of(job);
    while (running > 0 && !cancellation.isRequested()) {
      Optional<JobOutcome> failure =
          judgeNextExit(job, TICK_MILLIS)
              .or(() -> output.failure().filter(_ -> !cancellation.isRequested()));
      if (failure.isPresent()) {
        return failure.get();
      }
      if (running > 0 && limit.hasPassed()) {
        return limit.report();
      }
    }
    return cancellation.isRequested() ? endGracefully(job) : JobOutcome.SUCCESS;
  }

  /** Output that cannot be written is no failure here: Ctrl-C ends a pipe's reader too. */
  private JobOutcome endGracefully(Job job) throws IOException, InterruptedException {
    if (Thread.currentThread().isInterrupted() || job.spec().grace().isZero()) {
      return JobOutcome.CANCELLED;
    }
    GracePeriod grace = new GracePeriod(job.spec().grace());
    processes.signal(launch.graceSignal());
    while (running > 0 && !launch.haveHooksRun() && !grace.isCutShort()) {
      if (grace.hasPassed()) {
        return grace.overrun();
      }
      Optional<JobOutcome> failure = judgeNextExit(job, TICK_MILLIS);
      if (failure.isPresent()) {
        return failure.get();
      }
    }
    return JobOutcome.CANCELLED;
  }

  private Optional<JobOutcome> judgeNextExit(Job job, long waitMillis)
      throws IOException, InterruptedException {
    Child ended = exits.poll(waitMillis, MILLISECONDS);
    if (ended != null) {
      return judge(ended, job);
    }
    if (waitMillis > 0 && ++ticks % TICKS_PER_CENSUS == 0) {
      processes.trackDescendants();
    }
    return Optional.empty();
  }

  /** Returns the job's failure, if this exit shows that there is one. */
  private Optional<JobOutcome> judge(Child ended, Job job)
      throws IOException, InterruptedException {
    running--;
    int status = ended.process().exitValue();
    OptionalInt rank = ended.command().rank();
    Optional<Signal> signal = Signal.behind(status);
    if (signal.isPresent() && !OwnExit.isNoted(job.directory(), ended.process())) {
      if (signal.get().reachesWholeGroup() && cancellation.comesWithin(TIME_FOR_OWN_SIGNAL)) {
        return recorded(); // After Ctrl-C, the exit itself is no failure.
      }
      // Whatever the peers have recorded since follows from this.
      String end =
          launch.relaysStatus()
              ? "ended with status " + status
              : "was killed by " + signal.get().describe();
      String report = nameOf(ended.command()) + " " + end;
      return Optional.of(new JobOutcome(rank.isPresent() ? 1 : status, report));
    }
    Optional<JobOutcome> recorded = recorded();
    if (recorded.isPresent()) {
      return recorded;
    }
    if (rank.isEmpty()) {
      return status == 0 ? Optional.empty() : Optional.of(new JobOutcome(status, ""));
    }
    Optional<String> reason = launch.exited(rank.getAsInt(), status);
    if (status != 0) {
      reason = Optional.of(nameOf(ended.command()) + " exited with status " + status);
    }
    return reason.map(JobOutcome::failure);
  }

  private Optional<JobOutcome> recorded() throws IOException {
    OptionalInt claimant = failureFile.claimant();
    return claimant.isPresent() ? Optional.of(recordedBy(claimant.getAsInt())) : Optional.empty();
  }

  private JobOutcome recordedBy(int rank) throws IOException {
    for (Child child : processes.children()) {
      if (child.command().rank().equals(OptionalInt.of(rank))) {
        ProcessTree.awaitExit(child.process(), TIME_TO_REPORT);
      }
    }
    return failureFile
        .read()
        .orElse(JobOutcome.failure("rank " + rank + " failed, and could not record why"));
  }

  private static String nameOf(Command command) {
    return command.rank().isPresent() ? "rank " + command.rank().getAsInt() : "the job's process";
  }
}
