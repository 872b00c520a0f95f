package dev.tutti.mpi.launch;

import dev.tutti.launcher.Command;
import dev.tutti.launcher.Job;
import dev.tutti.launcher.Launch;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One job on transport {@code mpi}, whose only process here is the site's launcher. */
final class MpiLaunch implements Launch {
  // The launcher needs a few seconds to end the ranks on other hosts.
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(10);

  private final Job job;
  private final Dialect dialect;
  private final List<String> line;
  private final OutputServer output;

  MpiLaunch(Job job, Dialect dialect, List<String> line) throws IOException {
    this.job = job;
    this.dialect = dialect;
    this.line = line;
    output = new OutputServer(job);
  }

  @Override
  public List<Command> commands(Job job) {
    List<String> shield =
        stopSignal().equals("TERM") ? List.of() : SignalShield.words(System.getenv("PATH"));
    List<String> all = Stream.concat(shield.stream(), line.stream()).toList();
    return List.of(Command.ofAllRanks(all, TIME_TO_STOP));
  }

  @Override
  public String graceSignal() {
    return dialect == Dialect.PALS || dialect == Dialect.OTHER ? "TERM" : GracefulExit.SIGNAL;
  }

  @Override
  public boolean haveHooksRun() {
    return GracefulExit.haveAllRunHooks(job.directory(), job.ranks());
  }

  /** Hydra only passes signals on, but its proxies kill the ranks when it is gone. */
  @Override
  public String stopSignal() {
    return switch (dialect) {
      case OPEN_MPI -> "HUP";
      case HYDRA -> "KILL";
      case SLURM, PALS, OTHER -> "TERM";
    };
  }

  @Override
  public Optional<UnaryOperator<OutputStream>> inputRoute() {
    return dialect == Dialect.HYDRA
        ? Optional.of(hydra -> HydraInput.route(hydra, output.rootPid(), job.directory()))
        : Optional.empty();
  }

  @Override
  public boolean relaysStatus() {
    return true;
  }

  // Only ranks on this host do, and there may be none.
  @Override
  public boolean watchesLauncher() {
    return false;
  }

  @Override
  public void close() throws IOException {
    output.close();
  }
}
