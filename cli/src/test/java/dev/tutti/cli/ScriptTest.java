package dev.tutti.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ./tutti} in a small checkout, with a Maven that only counts its runs. */
class ScriptTest {
  private static final String MAVEN =
      """
      #!/bin/sh
      echo run >>builds
      echo chatter
      [ ! -e broken ] || exit 1
      sleep 0.3
      mkdir -p cli/target/quick
      : >cli/target/quick/tutti-cli-1.jar
      printf %s "$BUILT_CLASS_PATH" >cli/target/quick/classpath
      """;

  @TempDir Path scratch;
  private Path checkout;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = scratch.resolve("mein schöner checkout");
    for (String script :
        List.of("tutti", "scripts/lib/jdk.sh", "scripts/lib/build.sh", "scripts/lib/cache.sh")) {
      Files.copy(Path.of("..", script), place(script), COPY_ATTRIBUTES);
    }
    for (String source :
        List.of("pom.xml", ".mvn/jvm.config", "cli/pom.xml", "cli/src/main/A.java")) {
      Files.createFile(place(source));
    }
    assertThat(Files.writeString(place("bin/mvn"), MAVEN).toFile().setExecutable(true)).isTrue();
    Files.createSymbolicLink(
        scratch.resolve("link"), scratch.relativize(checkout.resolve("tutti")));
  }

  @Test
  void buildsOnceForEachChange() throws Exception {
    try (CommandProcess one = start();
        CommandProcess another = start()) {
      assertRan(one, 1);
      assertRan(another, 1);
    }
    runExpectingBuilds(1);
    Files.writeString(place("cli/src/main/A.java"), "changed");
    runExpectingBuilds(2);
    Files.delete(place("cli/src/main/A.java"));
    runExpectingBuilds(3);
  }

  @Test
  void aFailedBuildIsShownAndTriedAgain() throws Exception {
    Files.createFile(place("broken"));
    try (CommandProcess tutti = start()) {
      assertThat(tutti.status()).isEqualTo(2);
      assertThat(tutti.err()).isEqualTo("chatter\ntutti: the build failed\n");
      assertThat(tutti.out()).isEmpty();
    }
    Files.delete(place("broken"));
    runExpectingBuilds(2);
  }

  @Test
  void theLockOfAKilledBuildIsTakenOver() throws Exception {
    Process ended = new ProcessBuilder("true").start();
    ended.waitFor();
    Files.createSymbolicLink(place("target/build.lock"), Path.of(Long.toString(ended.pid())));
    runExpectingBuilds(1);
  }

  private void runExpectingBuilds(int builds) throws Exception {
    try (CommandProcess tutti = start()) {
      assertRan(tutti, builds);
    }
  }

  private void assertRan(CommandProcess tutti, int builds) throws Exception {
    assertThat(tutti.status()).as(tutti.err()).isZero();
    assertThat(tutti.out()).startsWith("tutti ").hasLineCount(1);
    assertThat(tutti.err()).isEmpty();
    assertThat(Files.readAllLines(place("builds"))).hasSize(builds);
  }

  private CommandProcess start() throws IOException {
    ProcessBuilder builder = new ProcessBuilder(scratch.resolve("link").toString(), "--version");
    Map<String, String> environment = builder.environment();
    environment.put("PATH", checkout.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("TUTTI_CACHE", "off");
    environment.put("BUILT_CLASS_PATH", System.getProperty("java.class.path"));
    return new CommandProcess(builder, scratch);
  }

  private Path place(String name) throws IOException {
    Path file = checkout.resolve(name);
    Files.createDirectories(file.getParent());
    return file;
  }
}
