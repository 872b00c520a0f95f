package dev.tutti.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A command in a process of its own, with its output in files. Closing kills what is left. */
final class CommandProcess implements AutoCloseable {
  final Process process;

  private final Path out;
  private final Path err;

  CommandProcess(ProcessBuilder builder, Path scratch) throws IOException {
    out = Files.createTempFile(scratch, "out", ".txt");
    err = Files.createTempFile(scratch, "err", ".txt");
    process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  /** The command line of {@code tutti}, whose jobs keep their files in {@code jobs}. */
  static List<String> tutti(Path jobs, String... arguments) {
    List<String> line = new ArrayList<>();
    line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    line.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Dtutti.dir=" + jobs));
    line.add("--enable-native-access=ALL-UNNAMED");
    line.addAll(List.of("-cp", System.getProperty("java.class.path"), Start.class.getName()));
    line.addAll(List.of(arguments));
    return line;
  }

  /** Waits until standard output or error has the text, which need not be all that they have. */
  void await(String text) throws Exception {
    while (!printed().contains(text) && process.isAlive()) {
      Thread.sleep(10);
    }
    assertThat(printed()).contains(text);
  }

  private String printed() throws IOException {
    return Files.readString(err, ISO_8859_1) + Files.readString(out, ISO_8859_1);
  }

  Path outFile() {
    return out;
  }

  int status() throws InterruptedException {
    return process.waitFor();
  }

  String out() throws IOException {
    return Files.readString(out);
  }

  String err() throws IOException {
    return Files.readString(err);
  }

  @Override
  public void close() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
