package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.mpi.site.MpiPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** For tests that run one program with {@code tutti run} under every transport and MPI launcher. */
abstract class TransportJobs {
  @TempDir static Path classes;
  @TempDir Path jobs;
  @TempDir Path scratch;

  @BeforeAll
  static void compilePrograms() {
    List<String> words = new ArrayList<>(List.of("-cp", System.getProperty("java.class.path")));
    words.addAll(List.of("-d", classes.toString()));
    for (String name : List.of("Late", "Packed", "Saver", "Streams")) {
      words.add("src/test/resources/programs/" + name + ".java");
    }
    String[] arguments = words.toArray(String[]::new);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
  }

  /** Two ranks in the scratch folder. Skips the test if the transport's launcher is missing. */
  ProcessBuilder run(String transport, String... rest) throws IOException {
    List<String> line = CommandProcess.tutti(jobs, "run", "-n", "2", "-J-XX:TieredStopAtLevel=1");
    line.addAll(
        switch (transport) {
          case "openmpi" -> under("mpirun.openmpi");
          case "mpich" -> under("mpiexec.mpich");
          case "script" -> underScript();
          case "srun" -> underSrun("libmpi.so.40");
          case "srun-mpich" -> underSrun("libmpich.so.12");
          default -> List.of("-t", transport);
        });
    line.addAll(List.of(rest));
    ProcessBuilder builder = new ProcessBuilder(line).directory(scratch.toFile());
    builder.environment().put("CLASSPATH", classes.toString());
    return builder;
  }

  private static List<String> under(String launcher) {
    assumeTrue(
        MpiPrograms.find(launcher, System.getenv("PATH")).isPresent(),
        "MPI: " + launcher + " is not installed");
    return List.of("-t", "mpi", "--mpirun", launcher);
  }

  /** Intel's mpirun is a script of this kind. */
  private List<String> underScript() throws IOException {
    var _ = under("mpiexec.mpich");
    Path script = scratch.resolve("mpirun");
    Files.writeString(script, "#!/bin/sh\nmpiexec.mpich \"$@\"\nexit $?\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return under(script.toString());
  }

  private static List<String> underSrun(String library) {
    assumeTrue(System.getenv("SLURM_CONF") != null, "Slurm: SLURM_CONF is not set");
    return List.of("-t", "mpi", "--mpirun", "srun", "-Dtutti.mpi.library=" + library);
  }
}
