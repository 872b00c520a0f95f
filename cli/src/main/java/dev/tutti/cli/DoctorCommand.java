package dev.tutti.cli;

import dev.tutti.launcher.LaunchException;
import dev.tutti.mpi.MpiInstallation;
import dev.tutti.spi.KnownSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    description = "Reports what this machine has for each transport, and how to get what it lacks.")
final class DoctorCommand implements Callable<Integer> {
  @Option(
      names = "--mpirun",
      paramLabel = "PATH",
      description = "The MPI launcher. The default is the first of mpirun, mpiexec and srun.")
  private @Nullable String launcher;

  @Option(
      names = {"-n", "--ranks"},
      paramLabel = "N",
      description = "How many ranks of a job would run on this host. The default is one per core.")
  private int ranks = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "-D",
      paramLabel = "NAME=VALUE",
      description = "A setting that the job would have.")
  private Map<String, String> settings = new HashMap<>();

  /** A lack is not a failure, because the simulator needs none of these. */
  @Override
  public Integer call() {
    try {
      KnownSettings.check(settings, List.of("mpi"));
    } catch (IllegalArgumentException e) {
      throw new LaunchException(String.valueOf(e.getMessage()), e);
    }
    settings.forEach(System::setProperty);
    MpiInstallation mpi = MpiInstallation.inspect(Optional.ofNullable(launcher));
    boolean hasLibrary = mpi.library().present();
    List.of(
            Machine.jdk(),
            Machine.cores(),
            Machine.sharedMemory(),
            checkOf("MPI launcher", mpi.launcher()),
            checkOf("MPI library", mpi.library()),
            new DoctorLine(
                "ffm binding", hasLibrary, hasLibrary ? "built in" : "needs an MPI library"),
            checkOf("jar binding", mpi.jar()),
            checkOf("mpi on a host", MpiInstallation.linksWithinHost(Math.max(2, ranks))))
        .forEach(check -> System.out.println(check.line()));
    Gpus.checks().forEach(check -> System.out.println(check.line()));
    return 0;
  }

  private static DoctorLine checkOf(String subject, MpiInstallation.Finding finding) {
    return new DoctorLine(subject, finding.present(), finding.text());
  }
}
