package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.spi.KnownSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A setting that {@link KnownSettings} lacks would be refused as a typo. */
class SettingNamesTest {
  private static final Path CHECKOUT = Path.of("..");
  private static final Pattern NAME =
      Pattern.compile("(?:-D|[\"`]|\\{@code )(tutti(?:\\.[a-z][a-zA-Z]*+)++)(?!\\.[\"`*])");

  // The manual's example of a typo.
  private static final String TYPO = "tutti.chunck";

  @Test
  void everySettingInTheCodeAndTheDocsIsKnown() throws IOException {
    Map<String, Path> places = new TreeMap<>();
    for (Path file : productFiles(CHECKOUT)) {
      NAME.matcher(Files.readString(file)).results().forEach(m -> places.put(m.group(1), file));
    }
    assertThat(places).containsKeys("tutti.chunk", "tutti.shm.heap", "tutti.mpi.jar");
    assertThat(isKnown(TYPO)).isFalse();
    places.keySet().removeIf(name -> name.equals(TYPO) || isKnown(name));
    assertThat(places).as("the settings that KnownSettings lacks").isEmpty();
  }

  /** Skips the folders in which files come and go during the tests. */
  private static List<Path> productFiles(Path folder) throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.toList()) {
        if (isProduct(entry)) {
          found.add(entry);
        } else if (Files.isDirectory(entry)
            && !entry.endsWith("target")
            && !entry.endsWith(".git")) {
          found.addAll(productFiles(entry));
        }
      }
    }
    return found;
  }

  private static boolean isProduct(Path file) {
    String name = CHECKOUT.relativize(file).toString().replace('\\', '/');
    return name.matches("[^/]+/src/main/.*\\.java|(docs/.*|README)\\.md|scripts/.*|tutti")
        && Files.isRegularFile(file);
  }

  private static boolean isKnown(String name) {
    try {
      KnownSettings.check(Map.of(name, "1"), List.of("sim", "shm"));
      return true;
    } catch (IllegalArgumentException e) {
      return e.getMessage().startsWith(name + ": '1'");
    }
  }
}
