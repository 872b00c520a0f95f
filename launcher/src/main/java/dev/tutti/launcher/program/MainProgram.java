package dev.tutti.launcher.program;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.spi.MainMethod;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A program that is known to have a main method, so that a typo is reported once, not per rank. */
public record MainProgram(String mainClass, ClassPath classPath, List<String> jvmOptions) {
  public static MainProgram prepare(JobSpec spec, Path directory)
      throws IOException, SourceFile.CompileException {
    ClassPath library = ClassPath.parse(spec.tuttiClassPath());
    ClassPath own = ClassPath.parse(spec.classPath());
    boolean preview = spec.jvmOptions().contains("--enable-preview");
    List<String> candidates = List.of(spec.program());
    List<String> options = List.of();
    if (ProgramJar.isNamedBy(spec.program())) {
      ProgramJar jar = ProgramJar.read(spec.program());
      candidates = List.of(jar.mainClass());
      options = jar.jvmOptions();
      own = new ClassPath(List.of(jar.file())).plus(own);
    } else if (spec.program().endsWith(".java")) {
      Path classes = Files.createDirectory(directory.resolve("launcher.classes"));
      candidates = SourceFile.read(spec.program()).compile(library.plus(own), classes, preview);
      own = new ClassPath(List.of(classes)).plus(own);
    }
    List<String> refusals = new ArrayList<>();
    try (URLClassLoader loader = library.plus(own).newLoader()) {
      for (String candidate : candidates) {
        try {
          MainMethod.of(candidate, loader);
          return new MainProgram(candidate, own, options);
        } catch (IllegalArgumentException e) {
          refusals.add(e.getMessage());
        } catch (LinkageError e) {
          if (preview && e instanceof UnsupportedClassVersionError) {
            return new MainProgram(candidate, own, options); // Only the ranks' JVMs can load it.
          }
          refusals.add("cannot load class " + candidate + ": " + e.toString().replace('\n', ' '));
        }
      }
    }
    throw new LaunchException(
        refusals.isEmpty() ? spec.program() + " declares no class" : refusals.getFirst());
  }
}
