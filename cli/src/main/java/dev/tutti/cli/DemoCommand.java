package dev.tutti.cli;

import dev.tutti.cli.options.Installation;
import dev.tutti.cli.options.MpiFlags;
import dev.tutti.cli.sim.SimLauncher;
import dev.tutti.examples.IntegerSort;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.Launcher;
import dev.tutti.mpi.MpiInstallation;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    description = "Runs the NAS integer sort on every transport, and compares the results.")
final class DemoCommand implements Callable<Integer> {
  private static final List<String> TRANSPORTS = List.of(SimLauncher.NAME, "chronicle", "shm");
  private static final int RANKS = 4;
  private static final String PROBLEM_CLASS = "W";

  @Override
  public Integer call() {
    System.out.printf("NAS integer sort, class %s, on %d ranks%n%n", PROBLEM_CLASS, RANKS);
    System.out.println(DemoRow.HEADING);
    List<DemoRow> rows = new ArrayList<>();
    boolean hasMpi = MpiInstallation.inspect(Optional.empty()).isUsable();
    List<String> transports = new ArrayList<>(TRANSPORTS);
    if (hasMpi) {
      transports.add(MpiFlags.TRANSPORT);
    }
    for (String transport : transports) {
      DemoRow row = run(transport);
      if (row.status() == Launcher.CANCELLED) {
        return row.status();
      }
      rows.add(row);
      System.out.println(row.line());
    }
    System.out.println();
    if (!hasMpi) {
      System.out.println("There is no mpi row, because no MPI was found; see 'tutti doctor'.");
    }
    System.out.println(
        "Wall time is the whole job's, with JVM start-up. Sort time is the ten rounds'.");
    boolean agree = DemoRow.agree(rows);
    System.out.println(
        agree
            ? "Every transport gave the published values and the same digest."
            : "FAILED: a transport did not verify, or the digests differ.");
    return agree ? 0 : 1;
  }

  private static DemoRow run(String transport) {
    JobSpec job =
        Installation.job(RANKS, transport, IntegerSort.class)
            .withArguments(List.of("--class", PROBLEM_CLASS));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    long start = System.nanoTime();
    int status;
    try {
      status = new Launcher(InputStream.nullInputStream(), out, System.err).run(job);
    } catch (LaunchException e) {
      System.err.println("tutti: " + e.getMessage());
      status = LaunchException.STATUS;
    }
    Duration wallTime = Duration.ofNanos(System.nanoTime() - start);
    return DemoRow.of(transport, status, out.toString(StandardCharsets.UTF_8), wallTime);
  }
}
