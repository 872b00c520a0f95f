package dev.tutti.cli.options;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.mpi.MpiOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that only transport {@code mpi} has, as a picocli mixin. */
public final class MpiFlags {
  public static final String TRANSPORT = "mpi";

  @Option(
      names = "--mpi-binding",
      paramLabel = "auto|jar|ffm",
      description = "How to call MPI: through Open MPI's mpi.jar, or java.lang.foreign.")
  private @Nullable String binding;

  @Option(
      names = "--mpirun",
      paramLabel = "PATH",
      description = "The MPI launcher. The default is the first of mpirun, mpiexec and srun.")
  private @Nullable String launcher;

  @Option(names = "--hosts", paramLabel = "LIST", description = "MPI's hosts, such as a:4,b:2.")
  private @Nullable String hosts;

  @Option(names = "--hostfile", paramLabel = "FILE", description = "A host file for MPI.")
  private @Nullable String hostFile;

  @Option(
      names = "--mpi-arg",
      paramLabel = "WORD",
      description = "One more word for the MPI launcher, such as --mpi-arg=--report-bindings.")
  private List<String> arguments = new ArrayList<>();

  public JobSpec addTo(JobSpec job) {
    if (!job.transport().strip().equalsIgnoreCase(TRANSPORT)) {
      refuseIf(binding != null, "--mpi-binding", job);
      refuseIf(launcher != null, "--mpirun", job);
      refuseIf(hosts != null, "--hosts", job);
      refuseIf(hostFile != null, "--hostfile", job);
      refuseIf(!arguments.isEmpty(), "--mpi-arg", job);
      return job;
    }
    List<String> jvmOptions = new ArrayList<>(job.jvmOptions());
    if (binding != null) {
      jvmOptions.add("-Dtutti.mpi.binding=" + binding);
    }
    MpiOptions options =
        new MpiOptions(
            Optional.ofNullable(launcher),
            Optional.ofNullable(hosts),
            Optional.ofNullable(hostFile),
            arguments);
    return job.withJvmOptions(jvmOptions).withTransportOptions(options.toMap());
  }

  private static void refuseIf(boolean given, String option, JobSpec job) {
    if (given) {
      throw new LaunchException(option + " needs -t mpi, but the transport is " + job.transport());
    }
  }
}
