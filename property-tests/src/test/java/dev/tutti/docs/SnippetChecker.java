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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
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
    List<String> names = compile(snippet, needed, folder);
    if (snippet.marked(Mark.NOT_RUN).isPresent()) {
      return;
    }
    URL[] urls = {folder.toUri().toURL()};
    try (var loader = new URLClassLoader(urls, SnippetChecker.class.getClassLoader())) {
      List<Class<?>> classes = new ArrayList<>();
      for (String name : names) {
        classes.add(loader.loadClass(name));
      }
      Throwable failure = catchThrowable(() -> run(snippet, classes));
      Optional<String> expected = snippet.marked(Mark.FAILS);
      if (expected.isPresent()) {
        assertThat(failure).as("how %s fails", snippet).hasMessageContaining(expected.get());
      } else if (failure != null) {
        throw new AssertionError(snippet + " failed: " + failure, failure);
      }
    }
  }

  /** Returns the names of the snippet's own top-level classes. */
  private List<String> compile(Snippet snippet, List<Snippet> needed, Path folder)
      throws IOException {
    SnippetSource own = new SnippetSource(snippet);
    List<String> names = new ArrayList<>();
    files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(folder));
    JavaFileManager noting =
        new ForwardingJavaFileManager<>(files) {
          @Override
          public JavaFileObject getJavaFileForOutput(
              Location location, String name, JavaFileObject.Kind kind, FileObject source)
              throws IOException {
            if (own.equals(source) && !name.contains("$")) {
              names.add(name);
            }
            return super.getJavaFileForOutput(location, name, kind, source);
          }
        };
    List<SnippetSource> sources =
        Stream.concat(needed.stream().map(SnippetSource::new), Stream.of(own)).toList();
    StringWriter errors = new StringWriter();
    if (!compiler.getTask(errors, noting, null, List.of("-proc:none"), null, sources).call()) {
      throw new AssertionError(snippet + " does not compile:\n" + errors);
    }
    return names;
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
}
