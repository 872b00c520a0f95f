package dev.tutti.cli.options;

import dev.tutti.cli.sim.SimLauncher;
import dev.tutti.diagnostics.Diagnostics;
import dev.tutti.diagnostics.journal.JournalException;
import dev.tutti.diagnostics.journal.NewJournal;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.Launcher;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Runs a job with or without {@code --journal}, as a picocli mixin. */
public final class JournalOption {
  @Option(
      names = "--journal",
      paramLabel = "DIR",
      description = "Record every call into a new folder, for 'tutti replay' and 'tutti trace'.")
  private @Nullable Path folder;

  public int run(JobSpec job) {
    if (folder == null) {
      return Launcher.onConsole().run(job);
    }
    if (job.transport().strip().equalsIgnoreCase(SimLauncher.NAME)) {
      throw new LaunchException(
          "--journal needs -t chronicle, shm or mpi; on sim, --seed repeats a run and --trace draws it");
    }
    if (job.restarts() > 0) {
      throw new LaunchException("--journal records one run, so it cannot go with --restarts");
    }
    NewJournal journal = NewJournal.create(folder, job.ranks());
    List<String> options = new ArrayList<>(job.jvmOptions());
    options.addAll(Diagnostics.recordingOptions(folder, journal.id()));
    int status = LaunchException.STATUS;
    AtomicBoolean hasStarted = new AtomicBoolean();
    try {
      status =
          Launcher.onConsole()
              .runReporting(job.withJvmOptions(options), () -> hasStarted.set(true));
    } finally {
      status = end(journal, status, hasStarted.get());
    }
    return status;
  }

  /** A job that has started may have recorded on hosts whose files cannot be seen from here. */
  private static int end(NewJournal journal, int status, boolean hasStarted) {
    try {
      if (hasStarted) {
        journal.end(status);
      } else {
        journal.discard();
      }
      return status;
    } catch (JournalException e) {
      System.err.println("tutti: " + e.getMessage());
      return status == 0 ? 1 : status;
    }
  }
}
