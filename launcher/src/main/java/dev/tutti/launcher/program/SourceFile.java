package dev.tutti.launcher.program;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import dev.tutti.launcher.LaunchException;
import dev.tutti.process.MissingDialect;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** A program in a single source file. As with {@code java File.java}, the file's name is free. */
public final class SourceFile extends SimpleJavaFileObject {
  /** The source has errors. */
  public static final class CompileException extends Exception {
    private static final long serialVersionUID = 1L;

    private final String report;

    CompileException(String report) {
      super(report);
      this.report = report;
    }

    public String report() {
      return report;
    }
  }

  private final Path path;
  private final String text;

  private SourceFile(Path path, String text) {
    super(path.toUri(), Kind.SOURCE);
    this.path = path;
    this.text = text;
  }

  static SourceFile read(String name) {
    try {
      Path path = Path.of(name);
      return new SourceFile(path, new String(Files.readAllBytes(path), StandardCharsets.UTF_8));
    } catch (NoSuchFileException e) {
      throw new LaunchException("source file " + name + " does not exist", e);
    } catch (IOException | InvalidPathException e) {
      throw new LaunchException("cannot read source file " + name + ": " + e, e);
    }
  }

  /** Returns the top-level classes in the order of their declarations. */
  List<String> compile(ClassPath classPath, Path classes, boolean preview)
      throws IOException, CompileException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new LaunchException(
          "cannot compile " + path + ": this Java has no compiler; use a JDK");
    }
    List<String> options = new ArrayList<>(List.of("-g", "-proc:none"));
    if (preview) {
      options.addAll(List.of("--enable-preview", "--source", "" + Runtime.version().feature()));
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(diagnostics, null, null)) {
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath.entries());
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  new StringWriter(), files, diagnostics, options, null, List.of(this));
      List<String> names = topLevelClasses(task.parse().iterator().next());
      refuseErrors(diagnostics, classPath);
      task.generate();
      refuseErrors(diagnostics, classPath);
      return names;
    }
  }

  @Override
  public String getName() {
    return path.toString();
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }

  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return kind == Kind.SOURCE
        && !simpleName.equals("module-info")
        && !simpleName.equals("package-info");
  }

  private static List<String> topLevelClasses(CompilationUnitTree unit) {
    String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
    List<String> names = new ArrayList<>();
    for (Tree declaration : unit.getTypeDecls()) {
      if (declaration instanceof ClassTree type) {
        names.add(prefix + type.getSimpleName());
      }
    }
    return names;
  }

  private void refuseErrors(DiagnosticCollector<JavaFileObject> diagnostics, ClassPath classPath)
      throws IOException, CompileException {
    List<String> errors =
        diagnostics.getDiagnostics().stream()
            .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
            .map(Object::toString)
            .toList();
    if (diagnostics.getDiagnostics().stream()
        .anyMatch(each -> each.getMessage(Locale.ROOT).equals("package mpi does not exist"))) {
      throw new LaunchException("cannot compile " + path + ": " + MissingDialect.advice(text));
    }
    if (!errors.isEmpty()) {
      try (URLClassLoader loader = classPath.newLoader()) {
        String advice =
            MpiClasses.of(loader)
                .adviceFor(text)
                .map(line -> System.lineSeparator() + "tutti: " + line)
                .orElse("");
        throw new CompileException(String.join(System.lineSeparator(), errors) + advice);
      }
    }
  }
}
