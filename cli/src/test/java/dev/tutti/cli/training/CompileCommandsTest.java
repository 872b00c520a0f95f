package dev.tutti.cli.training;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCommandsTest {
  private final List<String> lines =
      CompileCommands.of(
          Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
              .map(Path::of)
              .filter(Files::exists)
              .toList());

  CompileCommandsTest() throws IOException {}

  @Test
  void theyNameLongMethodsOfTheMessagePathAndNothingThatAProgramCallsForEachElement() {
    assertThat(lines)
        .contains("dontinline,dev/tutti/engine/schedule/Task.advance()Z")
        .noneMatch(line -> line.contains("Operation.isDone"))
        .noneMatch(
            line -> line.matches("\\w+,dev/tutti/(\\w+\\.|kernel|partition|host/HostMemory).*"));
    assertThat(lines.subList(1, lines.size())).allMatch(line -> line.matches("\\w+,dev/tutti/.*"));
  }

  @Test
  void theMethodsThatAreNamedByHandExist() throws ClassNotFoundException {
    List<String> named = lines.stream().filter(it -> it.matches("dontinline,[^(]*")).toList();
    assertThat(named).isNotEmpty();
    for (String line : named) {
      String[] parts = line.split("[,.]", -1);
      assertThat(Class.forName(parts[1].replace('/', '.')).getDeclaredMethods())
          .extracting(Method::getName)
          .contains(parts[2]);
    }
  }

  @Test
  void aJvmTakesThemWithoutAWord(@TempDir Path folder) throws Exception {
    Path file = Files.write(folder.resolve("commands"), lines);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process jvm = new ProcessBuilder(java, "-XX:CompileCommandFile=" + file, "-version").start();
    assertThat(new String(jvm.getInputStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(jvm.waitFor()).isZero();
  }
}
