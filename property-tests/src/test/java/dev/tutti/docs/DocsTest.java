package dev.tutti.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every Java block of the README and the manual does what it says. */
class DocsTest {
  @AutoClose private static final SnippetChecker CHECKER = new SnippetChecker();
  private static final Path CHECKOUT = Path.of("..");

  static List<Snippet> snippets() throws IOException {
    List<Snippet> snippets = new ArrayList<>();
    try (Stream<Path> docs = Files.walk(CHECKOUT.resolve("docs"))) {
      Stream<Path> pages = docs.filter(file -> file.toString().endsWith(".md")).sorted();
      for (Path page : Stream.concat(Stream.of(CHECKOUT.resolve("README.md")), pages).toList()) {
        snippets.addAll(
            Snippet.findIn(CHECKOUT.relativize(page).toString(), Files.readString(page)));
      }
    }
    return snippets;
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("snippets")
  void compilesAndRuns(Snippet snippet, @TempDir Path folder) throws Throwable {
    CHECKER.check(snippet, folder);
  }
}
