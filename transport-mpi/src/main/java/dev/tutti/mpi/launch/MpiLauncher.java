package dev.tutti.mpi.launch;

import dev.tutti.launcher.Debugger;
import dev.tutti.launcher.Job;
import dev.tutti.launcher.Launch;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.TransportLauncher;
import dev.tutti.launcher.process.JvmOptions;
import dev.tutti.launcher.process.RankCache;
import dev.tutti.launcher.process.RankJvm;
import dev.tutti.mpi.MpiOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Launches transport {@code mpi}: one process, the site's launcher, which starts the ranks. */
public final class MpiLauncher implements TransportLauncher {
  // In a job of Slurm, PBS, LSF, Grid Engine or Flux, the launcher finds its hosts by itself.
  private static final List<String> ALLOCATION_VARIABLES =
      List.of("SLURM_JOB_ID", "PBS_NODEFILE", "LSB_JOBID", "PE_HOSTFILE", "FLUX_URI");

  /** Does not look for MPI. */
  public MpiLauncher() {}

  @Override
  public String name() {
    return "mpi";
  }

  // For Open MPI's segments; see OpenMpiFiles.
  @Override
  public boolean wantsSharedMemory() {
    return true;
  }

  @Override
  public Launch prepare(Job job) throws IOException {
    MpiOptions options = MpiOptions.from(job.spec().transportOptions());
    checkRanks(job.ranks(), options, System.getenv());
    if (options.hostFile().isPresent() && !Files.isReadable(Path.of(options.hostFile().get()))) {
      throw new LaunchException("cannot read the host file " + options.hostFile().get());
    }
    SiteLauncher launcher = SiteLauncher.find(options.launcher());
    boolean asRoot = "root".equals(System.getProperty("user.name"));
    List<String> line = new ArrayList<>(List.of(launcher.program().toString()));
    line.addAll(
        launcher
            .dialect()
            .arguments(
                job.ranks(),
                options,
                System.getenv(),
                asRoot,
                () -> SlurmPlugin.forJob(job, launcher)));
    job.spec().debugger().ifPresent(debugger -> line.addAll(debugging(debugger)));
    line.addAll(rankCommand(job, options));
    return new MpiLaunch(job, launcher.dialect(), line);
  }

  /** Ranks are oversubscribed, so a slip of the finger would start them all on this machine. */
  static void checkRanks(int ranks, MpiOptions options, Map<String, String> environment) {
    if (ranks > MOST_RANKS_PER_MACHINE && isOnThisMachine(options, environment)) {
      throw new LaunchException(
          "%d ranks are above the limit of %d on one machine; name more with --hosts or --hostfile"
              .formatted(ranks, MOST_RANKS_PER_MACHINE));
    }
  }

  private static boolean isOnThisMachine(MpiOptions options, Map<String, String> environment) {
    return options.hosts().isEmpty()
        && options.hostFile().isEmpty()
        && options.launcherArguments().isEmpty()
        && ALLOCATION_VARIABLES.stream().noneMatch(environment::containsKey);
  }

  /** A shell that adds the debugger's option on one rank, as all ranks get one command line. */
  private static List<String> debugging(Debugger debugger) {
    String script =
        "rank=${OMPI_COMM_WORLD_RANK-${PMI_RANK-${PMIX_RANK-${PMI_ID-${PALS_RANKID-$SLURM_PROCID}}}}};"
            + " wanted=$1 option=$2 java=$3; shift 3;"
            + " [ \"$rank\" = \"$wanted\" ] && set -- \"$option\" \"$@\"; exec \"$java\" \"$@\"";
    return List.of(
        "/bin/sh", "-c", script, "tutti-debug", "" + debugger.rank(), debugger.jvmOption());
  }

  /** Not {@link Job#javaCommand}, whose JVMs need the job directory, which other hosts may lack. */
  private static List<String> rankCommand(Job job, MpiOptions options) throws IOException {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // First, since Open MPI rewrites the word after the first one that has "cp" anywhere in it.
    words.add("-cp");
    words.add(
        Stream.of(job.spec().tuttiClassPath(), job.classPath())
            .filter(path -> !path.isEmpty())
            .collect(Collectors.joining(File.pathSeparator)));
    words.addAll(RankJvm.ALWAYS);
    words.addAll(RankCache.compilerOptions());
    if (isOnThisMachine(options, System.getenv())) {
      words.addAll(RankJvm.threadOptions(job.ranks(), job.spec().jvmOptions()));
      words.addAll(
          JvmOptions.check(job.spec().jvmOptions(), job.spec().tuttiClassPath(), job.directory()));
    }
    if (!words.contains(GracefulExit.JVM_OPTION)) {
      words.add(GracefulExit.JVM_OPTION);
    }
    words.addAll(job.spec().jvmOptions());
    words.add("-Dtutti.transport=mpi");
    words.add(MpiRankMain.class.getName());
    words.addAll(RankSettings.of(job).toWords());
    return words;
  }
}
