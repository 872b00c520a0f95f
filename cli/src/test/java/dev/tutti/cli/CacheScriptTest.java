package dev.tutti.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * When {@code ./tutti} makes and uses its caches, with a Java that only says how it was started.
 */
class CacheScriptTest {
  private static final String MAVEN =
      """
      #!/bin/sh
      mkdir -p cli/target/quick
      touch -t 202001010000 cli/target/quick/tutti-cli-1.jar library.jar
      printf %s "$PWD/library.jar" >cli/target/quick/classpath
      """;
  private static final String JAVA =
      """
      #!/bin/sh
      for word; do
        case $word in -XX:AOTCacheOutput=*)
          echo run >>trainings
          sleep 0.2
          : >"${word#*=}"
          [ ! -e broken ]
          exit
        esac
      done
      echo "$@"
      """;

  @TempDir Path checkout;

  @BeforeEach
  void makeCheckout() throws IOException {
    for (String script :
        List.of("tutti", "scripts/lib/jdk.sh", "scripts/lib/build.sh", "scripts/lib/cache.sh")) {
      Files.copy(Path.of("..", script), place(script), COPY_ATTRIBUTES);
    }
    for (String source : List.of("pom.xml", ".mvn/jvm.config", "cli/pom.xml", "cli/src/main/A")) {
      Files.createFile(place(source));
    }
    for (var tool : Map.of("mvn", MAVEN, "java", JAVA, "javac", "").entrySet()) {
      Path file = Files.writeString(place("jdk/bin/" + tool.getKey()), tool.getValue());
      assertThat(file.toFile().setExecutable(true)).isTrue();
    }
    Files.writeString(place("jdk/release"), "JAVA_VERSION=\"25\"\n");
  }

  @Test
  void trainsOnceForEachBuildJdkAndJar() throws Exception {
    try (CommandProcess one = start(Map.of());
        CommandProcess another = start(Map.of())) {
      assertRan(one, true, 1);
      assertRan(another, true, 1);
    }
    assertThat(Files.getPosixFilePermissions(place("cli/target/quick/startup")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    Files.writeString(place("cli/src/main/A"), "changed");
    run(Map.of(), true, 2);
    Files.writeString(place("jdk/release"), "JAVA_VERSION=\"25.0.1\"\n");
    run(Map.of(), true, 3);
    Files.setLastModifiedTime(place("library.jar"), FileTime.from(Instant.now().plusSeconds(9)));
    run(Map.of(), true, 4);
  }

  @Test
  void aFailedTrainingIsSilentAndNotRepeated() throws Exception {
    Files.createFile(place("broken"));
    run(Map.of(), false, 1);
    run(Map.of(), false, 1);
  }

  @Test
  void theEnvironmentCanRuleTheCachesOut() throws Exception {
    run(Map.of("JAVA_TOOL_OPTIONS", "-Da=1 -Db=2"), true, 1);
    run(Map.of("JAVA_TOOL_OPTIONS", "-Xmx2g -ea", "JDK_JAVA_OPTIONS", " -Xss4m "), true, 1);
    run(Map.of("JAVA_TOOL_OPTIONS", "-Da=1 -Xshare:off"), false, 1);
    run(Map.of("JDK_JAVA_OPTIONS", "@options"), false, 1);
    run(Map.of("TUTTI_CACHE", "off"), false, 1);
  }

  private void run(Map<String, String> settings, boolean cached, int trainings) throws Exception {
    try (CommandProcess tutti = start(settings)) {
      assertRan(tutti, cached, trainings);
    }
  }

  private void assertRan(CommandProcess tutti, boolean cached, int trainings) throws Exception {
    assertThat(tutti.status()).as(tutti.err()).isZero();
    assertThat(tutti.err()).isEmpty();
    assertThat(tutti.out().contains("-XX:AOTCache=")).as(tutti.out()).isEqualTo(cached);
    assertThat(Files.readAllLines(place("trainings"))).hasSize(trainings);
  }

  private CommandProcess start(Map<String, String> settings) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(place("tutti").toString());
    Map<String, String> environment = builder.environment();
    environment.clear();
    environment.put("PATH", place("jdk/bin") + ":" + System.getenv("PATH"));
    environment.put("JAVA_HOME", place("jdk").toString());
    environment.putAll(settings);
    return new CommandProcess(builder, checkout);
  }

  private Path place(String name) throws IOException {
    Path file = checkout.resolve(name);
    Files.createDirectories(file.getParent());
    return file;
  }
}
