package dev.tutti.mpi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launcher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A job that has ended. A test's timeout interrupts it, which ends all its processes. */
record Run(int status, String out, String err) {
  /** Runs a job as {@code tutti run} does. */
  static Run of(JobSpec job) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = new Launcher(InputStream.nullInputStream(), out, err).run(job);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs two ranks as a user of plain {@code mpirun} would. */
  static Run plain(Stack stack, List<String> java, Path scratch) throws Exception {
    List<String> line = new ArrayList<>(List.of(stack.program().toString(), "-np", "2"));
    line.addAll(java);
    Map<String, String> allowed =
        Map.of(
            "OMPI_ALLOW_RUN_AS_ROOT", "1",
            "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1",
            "OMPI_MCA_rmaps_base_oversubscribe", "1");
    return of(line, allowed, scratch);
  }

  /** Runs one process of each command line under one plain {@code mpirun}. */
  static Run together(List<List<String>> programs, Path scratch) throws Exception {
    List<String> line = new ArrayList<>(List.of(Stack.OPEN_MPI.program().toString()));
    line.addAll(List.of("--allow-run-as-root", "--oversubscribe", "--bind-to", "none"));
    for (List<String> program : programs) {
      line.addAll(List.of("-np", "1"));
      line.addAll(program);
      line.add(":");
    }
    line.removeLast();
    return of(line, Map.of(), scratch);
  }

  static Run of(List<String> line, Map<String, String> variables, Path scratch)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile(scratch, "out", ".txt");
    Path err = Files.createTempFile(scratch, "err", ".txt");
    ProcessBuilder builder = new ProcessBuilder(line);
    builder.environment().putAll(variables);
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      return new Run(process.waitFor(), Files.readString(out), Files.readString(err));
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  /** The command line of a JVM with the tests' class path. */
  static List<String> java(List<String> options, Class<?> main, String... arguments) {
    List<String> line = new ArrayList<>();
    line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    line.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-XX:-UsePerfData"));
    line.addAll(List.of("-cp", System.getProperty("java.class.path")));
    line.addAll(options);
    line.add(main.getName());
    line.addAll(List.of(arguments));
    return line;
  }

  /** The output lines of a job that must have succeeded. */
  List<String> lines() {
    assertThat(status).as("%s%n%s", out, err).isZero();
    return out.lines().toList();
  }
}
