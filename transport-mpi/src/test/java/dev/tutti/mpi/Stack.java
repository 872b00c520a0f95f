package dev.tutti.mpi;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.launcher.JobSpec;
import dev.tutti.mpi.programs.Traffic;
import dev.tutti.mpi.site.MpiPrograms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A launcher and a binding to test with. Without rings, MPI carries all messages. */
record Stack(String launcher, String binding, boolean hasRings) {
  static final Stack RINGS = new Stack("mpirun.openmpi", "ffm", /* hasRings= */ true);
  static final Stack OPEN_MPI = new Stack("mpirun.openmpi", "ffm");
  static final Stack JAR = new Stack("mpirun.openmpi", "jar");
  static final Stack MPICH = new Stack("mpiexec.mpich", "ffm");

  static final Path JAR_FILE =
      Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache"))
          .resolve("tutti/mpi.jar");

  Stack(String launcher, String binding) {
    this(launcher, binding, /* hasRings= */ false);
  }

  /**
   * Debian's three, one with rings, and any other launcher that {@code TUTTI_TEST_MPIRUN} names.
   */
  static Stream<Stack> all() {
    return Stream.concat(
        Stream.of(OPEN_MPI, JAR, MPICH, RINGS),
        Stream.ofNullable(System.getenv("TUTTI_TEST_MPIRUN")).map(path -> new Stack(path, "ffm")));
  }

  /** The launcher. Skips the test if it or the binding is missing. */
  Path program() {
    Optional<Path> program = MpiPrograms.find(launcher, System.getenv("PATH"));
    assumeTrue(program.isPresent(), "MPI: " + launcher + " is not installed");
    assumeTrue(
        !binding.equals("jar") || Files.exists(JAR_FILE),
        "MPI: there is no mpi.jar; scripts/build-mpi-jar builds it");
    return program.get();
  }

  JobSpec job(int ranks, Class<?> main, String... arguments) {
    return jobWith(List.of(), ranks, main, arguments);
  }

  JobSpec jobWith(List<String> jvmOptions, int ranks, Class<?> main, String... arguments) {
    List<String> options = new ArrayList<>(jvmOptions);
    options.addAll(List.of("-Dtutti.mpi.binding=" + binding, "-XX:+UseSerialGC"));
    options.add("-Dtutti.mpi.rings=" + (hasRings ? "on" : "off"));
    // The optimising compiler takes a core from the ranks, so only one job runs with it.
    if (!equals(OPEN_MPI) || main != Traffic.class) {
      options.add("-XX:TieredStopAtLevel=1");
    }
    return JobSpec.of(ranks, "mpi", main.getName())
        .withArguments(List.of(arguments))
        .withJvmOptions(options)
        .withTransportOptions(options(List.of()).toMap());
  }

  MpiOptions options(List<String> launcherArguments) {
    return new MpiOptions(
        Optional.of(program().toString()), Optional.empty(), Optional.empty(), launcherArguments);
  }

  @Override
  public String toString() {
    return binding + " under " + launcher + (hasRings ? " with rings" : "");
  }
}
