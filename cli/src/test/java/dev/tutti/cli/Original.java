package dev.tutti.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.mpi.site.MpiPrograms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The libraries that {@code --api} stands in for, where Debian and the build put them. */
enum Original {
  OPENMPI("mpi.DirectBuffers"),
  MPJ("mpi.LeadingArguments");

  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String MPJ_HOME = "/usr/share/mpj";

  private final String classOfFacade;

  Original(String classOfFacade) {
    this.classOfFacade = classOfFacade;
  }

  /** Skips the test if it is missing. */
  Path jar() {
    String cache =
        System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache");
    Path jar = this == MPJ ? Path.of(MPJ_HOME, "lib/mpj.jar") : Path.of(cache, "tutti/mpi.jar");
    assumeTrue(
        Files.exists(jar),
        this == MPJ
            ? "MPI: libmpj-java is not installed"
            : "MPI: there is no mpi.jar; scripts/build-mpi-jar builds it");
    return jar;
  }

  /** The jar, or the folder of classes, that takes its place. */
  Path facade() throws Exception {
    Class<?> type = Class.forName(classOfFacade, false, Original.class.getClassLoader());
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  Path source(String program) {
    return Path.of("src/test/resources/programs", toString(), program + ".java").toAbsolutePath();
  }

  /** A program on four ranks of the original. */
  ProcessBuilder run(Path classes, String... program) {
    if (this == OPENMPI) {
      return mpirun(jar() + ":" + classes, program);
    }
    List<String> line = new ArrayList<>(List.of(JAVA, "-jar", MPJ_HOME + "/lib/starter.jar"));
    line.addAll(List.of("-np", "4", "-dev", "multicore", "-cp", classes.toString()));
    line.addAll(List.of(program));
    ProcessBuilder builder = new ProcessBuilder(line);
    Map<String, String> variables = builder.environment();
    variables.put("MPJ_HOME", MPJ_HOME);
    variables.put("JAVA_TOOL_OPTIONS", "-Xbootclasspath/a:/usr/share/java/log4j-1.2.jar");
    variables.put("PATH", Path.of(JAVA).getParent() + ":" + variables.get("PATH"));
    return builder;
  }

  /** A plain {@code mpirun java} of four ranks. */
  static ProcessBuilder mpirun(String classPath, String... rest) {
    assumeTrue(
        MpiPrograms.find("mpirun.openmpi", System.getenv("PATH")).isPresent(),
        "MPI: mpirun.openmpi is not installed");
    List<String> line =
        new ArrayList<>(List.of("mpirun.openmpi", "--allow-run-as-root", "--oversubscribe"));
    line.addAll(
        List.of("-np", "4", JAVA, "-XX:TieredStopAtLevel=1", "--enable-native-access=ALL-UNNAMED"));
    line.addAll(List.of("-cp", classPath));
    line.addAll(List.of(rest));
    ProcessBuilder builder = new ProcessBuilder(line);
    builder.environment().put("UCX_ERROR_SIGNALS", "");
    // Open MPI's default, treematch, now and then hangs in MPI_Dist_graph_create.
    builder.environment().put("OMPI_MCA_topo", "basic");
    return builder;
  }

  /** The value of {@code --api}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
