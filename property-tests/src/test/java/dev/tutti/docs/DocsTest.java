package dev.tutti.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every Java block of the README, the manual and the Javadoc does what it says. */
class DocsTest {
  @AutoClose private static final SnippetChecker CHECKER = new SnippetChecker();
  private static final Path CHECKOUT = Path.of("..");
  private static final Pattern LINK = Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)");

  /** A file of a project comes with the files before it, whose classes it may use. */
  static List<Arguments> ofManual() throws IOException {
    List<Arguments> cases = new ArrayList<>();
    List<Snippet> projectFiles = new ArrayList<>();
    for (Path page : files("glob:../{README.md,docs/**.md}")) {
      String name = CHECKOUT.relativize(page).toString();
      for (Snippet snippet : Snippet.findIn(name, Files.readString(page))) {
        if (snippet.isProjectFile()) {
          cases.add(Arguments.of(snippet, List.copyOf(projectFiles)));
          projectFiles.add(snippet);
        } else {
          cases.add(Arguments.of(snippet, List.of()));
        }
      }
    }
    return cases;
  }

  static List<Snippet> ofJavadoc() throws IOException {
    List<Snippet> snippets = new ArrayList<>();
    for (Path file : files("glob:../*/src/main/java/**.java")) {
      snippets.addAll(Snippet.findInJavadoc(file.getFileName().toString(), Files.readString(file)));
    }
    return snippets;
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("ofManual")
  void theManualsCodeCompilesAndRuns(
      Snippet snippet, List<Snippet> earlierFiles, @TempDir Path folder) throws Throwable {
    CHECKER.check(snippet, earlierFiles, folder);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("ofJavadoc")
  void theJavadocsCodeCompilesAndRuns(Snippet snippet, @TempDir Path folder) throws Throwable {
    CHECKER.check(snippet, List.of(), folder);
  }

  @Test
  void everyLinkLeadsToAFileAndItsHeading() throws IOException {
    List<String> links = new ArrayList<>();
    List<String> broken = new ArrayList<>();
    for (Path page : files("glob:../{*.md,docs/**.md}")) {
      for (Matcher link = LINK.matcher(Files.readString(page)); link.find(); ) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        links.add(link.group());
        if (!Files.exists(target)
            || (link.group(2) != null && !anchorsOf(target).contains(link.group(2)))) {
          broken.add(page + ": " + link.group());
        }
      }
    }
    assertThat(links).contains("](docs/tutorial.md)");
    assertThat(broken).isEmpty();
  }

  private static List<String> anchorsOf(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.matches("#+ .*"))
        .map(
            line -> line.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  /** Other tests change the build's folders meanwhile, so those are not entered. */
  private static List<Path> files(String pattern) throws IOException {
    List<Path> found = new ArrayList<>();
    collect(CHECKOUT, CHECKOUT.getFileSystem().getPathMatcher(pattern), found);
    return found;
  }

  private static void collect(Path path, PathMatcher wanted, List<Path> found) throws IOException {
    if (wanted.matches(path)) {
      found.add(path);
    } else if (Files.isDirectory(path) && !path.endsWith("target") && !path.endsWith(".git")) {
      try (Stream<Path> entries = Files.list(path)) {
        for (Path entry : entries.sorted().toList()) {
          collect(entry, wanted, found);
        }
      }
    }
  }
}
