package dev.tutti.launcher.program;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.process.MissingDialect;
import dev.tutti.spi.MainMethod;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A program that is known to have a main method, so that a typo is reported once, not per rank. */
public record MainProgram(
    String mainClass, List<String> arguments, ClassPath classPath, List<String> jvmOptions) {
  // In tutti-compat-mpj. It gives each rank the three arguments that MPJ Express would.
  private static final String MPJ_MAIN = "mpi.LeadingArguments";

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
      // The jar may hold, or name, the library that a dialect of mpi.* is to replace.
      Stream<Path> dialects =
          own.entries().stream()
              .filter(entry -> String.valueOf(entry.getFileName()).startsWith("tutti-compat-"));
      own = new ClassPath(Stream.concat(dialects, Stream.of(jar.file())).toList()).plus(own);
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
          return new MainProgram(candidate, spec.arguments(), own, options).startedAsFor(loader);
        } catch (IllegalArgumentException e) {
          refusals.add(e.getMessage());
        } catch (LinkageError e) {
          if (preview && e instanceof UnsupportedClassVersionError) {
            // Only the ranks' JVMs can load it.
            return new MainProgram(candidate, spec.arguments(), own, options).startedAsFor(loader);
          }
          refusals.add(
              "cannot load class "
                  + candidate
                  + ": "
                  + e.toString().replace('\n', ' ')
                  + MissingDialect.suffix(e, candidate, loader));
        }
      }
    }
    throw new LaunchException(
        refusals.isEmpty() ? spec.program() + " declares no class" : refusals.getFirst());
  }

  private MainProgram startedAsFor(ClassLoader loader) {
    String file = MPJ_MAIN.replace('.', '/') + ".class";
    // An earlier entry of the class path may hide that dialect.
    String beside = String.valueOf(loader.getResource(file)).replace(file, "mpi/MPI.class");
    URL inUse = loader.getResource("mpi/MPI.class");
    if (inUse == null || !inUse.toString().equals(beside)) {
      return this;
    }
    List<String> all = Stream.concat(Stream.of(mainClass), arguments.stream()).toList();
    return new MainProgram(MPJ_MAIN, all, classPath, jvmOptions);
  }
}
