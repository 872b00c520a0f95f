package dev.tutti.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.tutti.RankBody;
import dev.tutti.docs.Snippet.Form;
import dev.tutti.docs.Snippet.Mark;
import dev.tutti.simulator.Simulator;
import dev.tutti.spi.MainMethod;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

/** Compiles a snippet and runs it: tests with their engines, and programs on simulated ranks. */
final class SnippetChecker implements AutoCloseable {
  private static final int RANKS = 4;

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();

  // Shared by the snippets, since opening the class path takes longer than compiling one.
  private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);

  @Override
  public void close() throws IOException {
    files.close();
  }

  /** The snippet may use the classes of those that it needs. */
  void check(Snippet snippet, List<Snippet> needed, Path folder) throws Throwable {
    snippet.marked(Mark.NOT_COMPILED).ifPresent(reason -> abort("not compiled: " + reason));
    if (!needed.isEmpty()) {
      compile(needed, folder);
    }
    List<Path> notItsOwn = classFiles(folder);
    compile(Stream.concat(needed.stream(), Stream.of(snippet)).toList(), folder);
    if (snippet.marked(Mark.NOT_RUN).isPresent()) {
      return;
    }
    URL[] urls = {folder.toUri().toURL()};
    try (var loader = new URLClassLoader(urls, SnippetChecker.class.getClassLoader())) {
      List<Class<?>> classes = topLevelClasses(folder, notItsOwn, loader);
      Throwable failure = catchThrowable(() -> run(snippet, classes));
      Optional<String> expected = snippet.marked(Mark.FAILS);
      if (expected.isPresent()) {
        assertThat(failure).as("how %s fails", snippet).hasMessageContaining(expected.get());
      } else if (failure != null) {
        throw new AssertionError(snippet + " failed: " + failure, failure);
      }
    }
  }

  private void compile(List<Snippet> snippets, Path folder) throws IOException {
    StringWriter errors = new StringWriter();
    files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(folder));
    List<SnippetSource> sources = snippets.stream().map(SnippetSource::new).toList();
    if (!compiler.getTask(errors, files, null, List.of("-proc:none"), null, sources).call()) {
      throw new AssertionError(snippets.getLast() + " does not compile:\n" + errors);
    }
  }

  private static void run(Snippet snippet, List<Class<?>> classes) throws Throwable {
    if (snippet.form() == Form.TESTS) {
      runTests(classes);
      return;
    }
    Class<?> program = classes.stream().filter(SnippetChecker::hasMain).findFirst().orElseThrow();
    MainMethod main = MainMethod.of(program.getName(), program.getClassLoader());
    if (snippet.form() == Form.RANK_BODY || snippet.has("\\bTutti\\.(run|open)\\(")) {
      Simulator.run(RANKS, onEveryRank(main));
    } else {
      main.invoke(List.of());
    }
  }

  private static RankBody onEveryRank(MainMethod main) {
    return _ -> {
      try {
        main.invoke(List.of());
      } catch (Exception | Error e) {
        throw e;
      } catch (Throwable e) {
        throw new IllegalStateException(e);
      }
    };
  }

  private static void runTests(List<Class<?>> classes) throws Throwable {
    long passed = 0;
    for (String engine : List.of("junit-jupiter", "jqwik")) {
      var results =
          EngineTestKit.engine(engine)
              .configurationParameter("jqwik.database", "")
              .configurationParameter("jqwik.reporting.onlyfailures", "true")
              .selectors(
                  classes.stream()
                      .map(DiscoverySelectors::selectClass)
                      .toArray(DiscoverySelector[]::new))
              .execute();
      Events failed = results.allEvents().failed();
      for (var event : failed.list()) {
        throw event.getRequiredPayload(TestExecutionResult.class).getThrowable().orElseThrow();
      }
      passed += results.testEvents().succeeded().count();
    }
    assertThat(passed).as("the number of tests that ran").isPositive();
  }

  private static boolean hasMain(Class<?> type) {
    return Stream.of(type.getDeclaredMethods()).anyMatch(method -> method.getName().equals("main"));
  }

  private static List<Class<?>> topLevelClasses(Path folder, List<Path> except, ClassLoader loader)
      throws IOException, ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>();
    for (Path file : classFiles(folder)) {
      String name = file.getFileName().toString();
      if (!name.contains("$") && !except.contains(file)) {
        classes.add(loader.loadClass(name.substring(0, name.lastIndexOf('.'))));
      }
    }
    return classes;
  }

  private static List<Path> classFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
