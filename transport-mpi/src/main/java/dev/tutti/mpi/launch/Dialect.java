package dev.tutti.mpi.launch;

import dev.tutti.launcher.LaunchException;
import dev.tutti.mpi.MpiOptions;
import dev.tutti.mpi.site.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How a kind of launcher is told what to start. */
public enum Dialect {
  OPEN_MPI("--host", "--hostfile"),
  HYDRA("-hosts", "-f"),
  SLURM("--nodelist", "--nodefile"),
  /** Cray's, which was never run. */
  PALS("--hosts", "--hostfile"),
  /** Gets only what the MPI standard gives {@code mpiexec}. */
  OTHER("-host", "");

  /** Open MPI's options and variables that choose cores, and so conflict with binding to none. */
  private static final String BINDING =
      "bind-to|binding_policy|[:,]pe=|pe-list|cpus[-_]per[-_]|cpu[-_](set|list)|rank_?file|^--?rf$";

  private static final String PLACEMENT_AND_PLUGIN =
      "(OMPI|PRTE)_MCA_(rmaps|hwloc)_.*|SLURM_MPI_TYPE";

  private final String hostsOption;
  private final String hostFileOption;

  Dialect(String hostsOption, String hostFileOption) {
    this.hostsOption = hostsOption;
    this.hostFileOption = hostFileOption;
  }

  /** Recognises a launcher by what it prints for {@code --version}. */
  static Dialect of(String version) {
    String text = version.toLowerCase(Locale.ROOT);
    if (text.contains("open mpi") || text.contains("openrte") || text.contains("prrte")) {
      return OPEN_MPI;
    }
    if (text.contains("hydra") || text.contains("intel")) {
      return HYDRA;
    }
    if (text.matches("(?s)(mpiexec|mpirun) version \\d.*")) {
      return PALS;
    }
    return text.startsWith("slurm") ? SLURM : OTHER;
  }

  /** The kinds of library that may suit it. */
  public List<Family> families() {
    return switch (this) {
      case OPEN_MPI -> List.of(Family.OPEN_MPI);
      case HYDRA -> List.of(Family.MPICH);
      case SLURM, PALS, OTHER -> List.of(Family.values());
    };
  }

  /** The launcher's arguments, up to the program. A default gives way to the user's choice. */
  List<String> arguments(
      int ranks,
      MpiOptions options,
      Map<String, String> environment,
      boolean asRoot,
      Supplier<String> slurmPlugin) {
    List<String> words = new ArrayList<>(List.of("-n", Integer.toString(ranks)));
    List<String> given = choices(options, environment);
    if (this == OPEN_MPI) {
      // By default a JVM would share one core with its own GC and JIT threads.
      addUnlessGiven(words, given, BINDING, "--bind-to", "none");
      addUnlessGiven(words, given, "oversubscribe", "--oversubscribe");
      // By default it waits a second before SIGTERM and another before SIGKILL.
      addUnlessGiven(words, given, "sigkill_timeout", "--mca", "odls_base_sigkill_timeout", "0");
      if (asRoot) {
        addUnlessGiven(words, given, "allow-run-as-root", "--allow-run-as-root");
      }
    } else if (this == SLURM) {
      addUnlessGiven(words, given, "kill-on-bad-exit", "--kill-on-bad-exit=1");
      // By default every rank gets a copy, and one that does not read it stalls the rest.
      addUnlessGiven(words, given, "^--input", "--input=0");
      if (!isGiven(given, "^--mpi(=|$)|^SLURM_MPI_TYPE=")) {
        words.add("--mpi=" + slurmPlugin.get());
      }
    } else if (this == PALS) {
      // By default it copies the program to the hosts, and a copy of java cannot find its JDK.
      addUnlessGiven(words, given, "^--(no-)?transfer", "--no-transfer");
    }
    add(words, hostsOption, options.hosts());
    add(words, hostFileOption, options.hostFile());
    words.addAll(options.launcherArguments());
    return words;
  }

  /** The user's words, and as NAME=VALUE the variables that a default would override. */
  private static List<String> choices(MpiOptions options, Map<String, String> environment) {
    return Stream.concat(
            options.launcherArguments().stream(),
            environment.entrySet().stream()
                .filter(variable -> variable.getKey().matches(PLACEMENT_AND_PLUGIN))
                .map(variable -> variable.getKey() + "=" + variable.getValue()))
        .toList();
  }

  // Open MPI refuses an option that is given twice.
  private static void addUnlessGiven(
      List<String> words, List<String> given, String topic, String... defaults) {
    if (!isGiven(given, topic)) {
      words.addAll(List.of(defaults));
    }
  }

  private static boolean isGiven(List<String> given, String topic) {
    return given.stream().anyMatch(Pattern.compile(topic, Pattern.CASE_INSENSITIVE).asPredicate());
  }

  private static void add(List<String> words, String option, Optional<String> value) {
    if (value.isPresent()) {
      if (option.isEmpty()) {
        throw new LaunchException(
            "Tutti does not know this launcher's option for a host file; pass it with --mpi-arg");
      }
      words.addAll(List.of(option, value.get()));
    }
  }
}
