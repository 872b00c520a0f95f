package dev.tutti.docs;

import static java.util.stream.Collectors.joining;

import dev.tutti.docs.Snippet.Form;
import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.SimpleJavaFileObject;

/** A snippet as a whole source file, whose line numbers are those of the page. */
final class SnippetSource extends SimpleJavaFileObject {
  static final String WRAPPER = "Snippet";

  private static final Pattern UP_TO_LAST_IMPORT = Pattern.compile("(?ms).*^import [^;]*;");
  private static final String USUAL_IMPORTS =
      Stream.of(
              "module java.base",
              "static org.junit.jupiter.api.Assertions.*",
              "static org.junit.jupiter.api.Assumptions.*",
              "dev.tutti.*",
              "dev.tutti.exact.*",
              "dev.tutti.gpu.Gpu",
              "dev.tutti.grid.*",
              "dev.tutti.huge.*",
              "dev.tutti.index.*",
              "dev.tutti.launcher.*",
              "dev.tutti.partition.*",
              "dev.tutti.simulator.*",
              "dev.tutti.testing.conformance.Conformance",
              "dev.tutti.testing.conformance.Target",
              "dev.tutti.testing.generators.*",
              "dev.tutti.testing.junit.*",
              "dev.tutti.testing.model.*",
              "dev.tutti.toolkit.array.*",
              "dev.tutti.toolkit.checkpoint.*",
              "dev.tutti.toolkit.file.*",
              "dev.tutti.toolkit.sort.*",
              "dev.tutti.toolkit.sparse.*",
              "dev.tutti.toolkit.tasks.*",
              "net.jqwik.api.*",
              "org.junit.jupiter.api.*",
              "org.junit.jupiter.api.io.*")
          .map(name -> "import " + name + ";")
          .collect(joining());

  private final Snippet snippet;

  SnippetSource(Snippet snippet) {
    super(URI.create("snippet:///" + snippet.line() + "/" + WRAPPER + ".java"), Kind.SOURCE);
    this.snippet = snippet;
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    Matcher matcher = UP_TO_LAST_IMPORT.matcher(snippet.code());
    String imports = matcher.lookingAt() ? matcher.group() : "";
    String rest = snippet.code().substring(imports.length());
    boolean isFile = snippet.form() == Form.TESTS || snippet.form() == Form.PROGRAM;
    // A file that shows imports must show all, since a reader will copy it.
    String implied = isFile && !imports.isEmpty() ? "" : USUAL_IMPORTS;
    return implied + "\n".repeat(snippet.line() - 1) + imports + (isFile ? rest : wrapped(rest));
  }

  private String wrapped(String statements) {
    String run = "void run(%s) throws Exception {%s\n}";
    return snippet.form() == Form.RANK_BODY
        ? "void main() { dev.tutti.Tutti.run(this::run); }"
            + run.formatted("dev.tutti.Communicator comm", statements)
        : "void main() throws Exception { run(); }" + run.formatted("", statements);
  }

  @Override
  public String getName() {
    return snippet.page();
  }

  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return kind == Kind.SOURCE && !simpleName.endsWith("-info");
  }
}
