package dev.tutti.release;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The modules depend on, export and publish what the manual says. */
class ModulesTest {
  private static final Path CHECKOUT = Path.of("..");

  /** What each module's main code may name. The compiler refuses whatever else it uses. */
  private static final Map<String, String> DEPENDENCIES =
      Map.ofEntries(
          Map.entry("bom", ""),
          Map.entry("api", ""),
          Map.entry("engine", "api"),
          Map.entry("launcher", "api"),
          Map.entry("diagnostics", "engine launcher"),
          Map.entry("simulator", "engine"),
          Map.entry("shared-memory", "engine"),
          Map.entry("transport-shm", "shared-memory launcher diagnostics chronicle-queue"),
          Map.entry("transport-mpi", "engine shared-memory launcher diagnostics"),
          Map.entry("gpu", "api jcuda jcuda-natives"),
          Map.entry(
              "property-tests",
              "simulator launcher jqwik junit-jupiter-api junit-platform-commons"
                  + " junit-platform-engine junit-jupiter-engine"),
          Map.entry("compat/core", "api"),
          Map.entry("compat/openmpi", "compat-core"),
          Map.entry("compat/mpj", "compat-core"),
          Map.entry("examples", "api gpu toolkit JTransforms"),
          Map.entry("toolkit", "api"),
          Map.entry(
              "cli",
              "launcher diagnostics simulator transport-shm transport-mpi gpu toolkit examples"
                  + " property-tests compat-openmpi compat-mpj picocli"),
          Map.entry("bench", "simulator transport-shm transport-mpi toolkit jmh-core"));

  private final Pom parent = Pom.of(CHECKOUT);

  @Test
  void modulesDependOnlyOnWhatTheDesignAllows() {
    assertThat(parent.texts("modules/module"))
        .containsExactlyInAnyOrderElementsOf(DEPENDENCIES.keySet());
    assertThat(parent.mainDependencies()).containsExactly("jspecify");
    DEPENDENCIES.forEach((folder, allowed) ->
        assertThat(Pom.of(CHECKOUT.resolve(folder)).mainDependencies())
            .as(folder)
            .map(name -> name.replaceFirst("^tutti-", ""))
            .containsExactlyInAnyOrderElementsOf(find("\\S+", allowed)));
  }

  @Test
  void theBomListsTheLibrariesAtThisVersion() throws IOException {
    Pom bom = Pom.of(CHECKOUT.resolve("bom"));
    Set<String> folders = new HashSet<>(parent.texts("modules/module"));
    folders.removeAll(Set.of("bom", "examples", "cli", "bench"));
    assertThat(bom.texts("dependencyManagement//artifactId"))
        .containsExactlyInAnyOrderElementsOf(
            folders.stream().map(f -> "tutti-" + f.replace('/', '-')).toList())
        .containsExactlyInAnyOrderElementsOf(
            Library.all().stream().map(Library::artifact).toList());
    assertThat(bom.texts("version")).isEqualTo(parent.texts("version"));
    assertThat(
            Pom.of(CHECKOUT.resolve("release/user-project")).texts("dependencyManagement//version"))
        .isEqualTo(parent.texts("version"));
  }

  @Test
  void onlyTheListedPackagesAreExportedToEveryone() throws IOException {
    Map<String, Set<String>> listed = new HashMap<>();
    listed.put("dev.tutti.cli", Set.of());
    listed.put("dev.tutti.examples", Set.of());
    for (Library library : Library.all()) {
      listed.put(
          library.module(),
          Stream.concat(library.promised().stream(), library.unstable().stream()).collect(toSet()));
    }
    Map<String, Set<String>> exported = new HashMap<>();
    for (ModuleDescriptor module : descriptors()) {
      exported.put(
          module.name(),
          module.exports().stream()
              .filter(export -> !export.isQualified())
              .map(ModuleDescriptor.Exports::source)
              .collect(toSet()));
    }
    assertThat(exported).containsExactlyInAnyOrderEntriesOf(listed);
  }

  @Test
  void packagesThatMayChangeSaySo() throws IOException {
    for (Library library : Library.all()) {
      for (String name : library.unstable()) {
        assertThat(library.packageInfo(name)).content().contains("Unstable");
      }
      for (String name : library.promised()) {
        assertThat(library.packageInfo(name)).content().doesNotContain("Unstable");
      }
    }
  }

  @Test
  void examplesUseOnlyPromisedPackages() throws IOException {
    Set<String> imported = new HashSet<>();
    try (Stream<Path> tree = Files.walk(CHECKOUT.resolve("examples/src/main"))) {
      for (Path file : tree.filter(path -> path.toString().endsWith(".java")).toList()) {
        imported.addAll(
            find(
                "(?<=import |import static )dev\\.tutti(?!\\.examples)(\\.[a-z]+)*",
                Files.readString(file)));
      }
    }
    assertThat(imported)
        .contains("dev.tutti")
        .isSubsetOf(Library.all().stream().flatMap(each -> each.promised().stream()).toList());
  }

  private static List<ModuleDescriptor> descriptors() throws IOException {
    List<ModuleDescriptor> modules = new ArrayList<>();
    ClassLoader loader = ModulesTest.class.getClassLoader();
    for (URL url : Collections.list(loader.getResources("module-info.class"))) {
      try (InputStream in = url.openStream()) {
        modules.add(ModuleDescriptor.read(in));
      }
    }
    modules.removeIf(module -> !module.name().startsWith("dev.tutti"));
    return modules;
  }

  private static List<String> find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(MatchResult::group).toList();
  }

  /** A row of the table that makes the promise, which {@code scripts/compare-api} reads too. */
  private record Library(
      String artifact, String module, List<String> promised, List<String> unstable) {
    private static final String NAME = "(?<=`)[a-z.-]+(?=`)";

    static List<Library> all() throws IOException {
      return Files.readAllLines(CHECKOUT.resolve("docs/reference/compatibility.md")).stream()
          .filter(line -> line.startsWith("| `tutti-"))
          .map(line -> line.split("\\|", -1))
          .map(cells ->
              new Library(
                  find(NAME, cells[1]).getFirst(),
                  find(NAME, cells[2]).getFirst(),
                  find(NAME, cells[3]),
                  find(NAME, cells[4])))
          .toList();
    }

    Path packageInfo(String name) {
      return CHECKOUT.resolve(
          artifact.substring("tutti-".length()).replace("compat-", "compat/"),
          "src/main/java",
          name.replace('.', '/'),
          "package-info.java");
    }
  }
}
