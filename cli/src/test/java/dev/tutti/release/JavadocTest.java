package dev.tutti.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/**
 * Every public type and method of an exported package has Javadoc. In closed packages a name can be
 * enough.
 */
class JavadocTest {
  private static final Pattern EXPORT = Pattern.compile("exports ([\\w.]+);");

  @Test
  void theExportedApiIsDocumented() throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null,
                  files,
                  null,
                  null,
                  null,
                  files.getJavaFileObjectsFromPaths(exportedSources()));
      Scanner scanner = new Scanner(DocTrees.instance(task));
      for (CompilationUnitTree unit : task.parse()) {
        scanner.scan(unit, false);
      }
      assertThat(scanner.documented)
          .contains("Communicator.java duplicate", "Simulator.java Simulator");
      assertThat(scanner.undocumented).isEmpty();
    }
  }

  private static List<Path> exportedSources() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Path module : list(Path.of(".."))) {
      Path descriptor = module.resolve("src/main/java/module-info.java");
      String text = Files.exists(descriptor) ? Files.readString(descriptor) : "";
      for (String name : EXPORT.matcher(text).results().map(found -> found.group(1)).toList()) {
        list(descriptor.resolveSibling(name.replace('.', '/'))).stream()
            .filter(Files::isRegularFile)
            .forEach(sources::add);
      }
    }
    return sources;
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }

  /** Its argument says whether the members are an interface's. */
  private static final class Scanner extends TreePathScanner<Void, Boolean> {
    final List<String> documented = new ArrayList<>();
    final List<String> undocumented = new ArrayList<>();
    private final DocTrees trees;

    Scanner(DocTrees trees) {
      this.trees = trees;
    }

    @Override
    public Void visitClass(ClassTree type, Boolean isInInterface) {
      return note(type.getModifiers(), type.getSimpleName(), isInInterface)
          ? scan(type.getMembers(), type.getKind() == Tree.Kind.INTERFACE)
          : null;
    }

    @Override
    public Void visitMethod(MethodTree method, Boolean isInInterface) {
      if (!method.getModifiers().getAnnotations().toString().contains("@Override")) {
        var _ = note(method.getModifiers(), method.getName(), isInInterface);
      }
      return null;
    }

    /** Says whether the current declaration is public. */
    private boolean note(ModifiersTree modifiers, CharSequence name, boolean isInInterface) {
      Set<Modifier> flags = modifiers.getFlags();
      boolean isPublic =
          flags.contains(Modifier.PUBLIC) || (isInInterface && !flags.contains(Modifier.PRIVATE));
      if (isPublic) {
        Path file = Path.of(getCurrentPath().getCompilationUnit().getSourceFile().toUri());
        (trees.getDocComment(getCurrentPath()) == null ? undocumented : documented)
            .add(file.getFileName() + " " + name);
      }
      return isPublic;
    }
  }
}
