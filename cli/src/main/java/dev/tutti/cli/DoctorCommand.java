package dev.tutti.cli;

import dev.tutti.mpi.MpiInstallation;
import java.util.List;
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

  /** A lack is not a failure, because the simulator needs none of these. */
  @Override
  public Integer call() {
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
            checkOf("jar binding", mpi.jar()))
        .forEach(check -> System.out.println(check.line()));
    Gpus.checks().forEach(check -> System.out.println(check.line()));
    return 0;
  }

  private static DoctorLine checkOf(String subject, MpiInstallation.Finding finding) {
    return new DoctorLine(subject, finding.present(), finding.text());
  }
}
