package dev.tutti.launcher.program;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.process.MissingDialect;
import dev.tutti.spi.MainMethod;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A program that is known to have a main method, so that a typo is reported once, not per rank.
 *
 * @param advice what the user should hear before it starts
 */
public record MainProgram(
    String mainClass,
    List<String> arguments,
    ClassPath classPath,
    List<String> jvmOptions,
    Optional<String> advice) {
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
          return of(candidate, spec, own, options, loader);
        } catch (IllegalArgumentException e) {
          refusals.add(e.getMessage());
        } catch (LinkageError e) {
          if (preview && e instanceof UnsupportedClassVersionError) {
            // Only the ranks' JVMs can load it.
            return of(candidate, spec, own, options, loader);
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

  private static MainProgram of(
      String mainClass, JobSpec spec, ClassPath own, List<String> options, ClassLoader loader) {
    MpiClasses mpi = MpiClasses.of(loader);
    // Open MPI's own jar does work under mpirun.
    boolean needsNoAdvice =
        mpi == MpiClasses.NONE
            || (mpi == MpiClasses.ORIGINAL && spec.transport().equalsIgnoreCase("mpi"));
    Optional<String> advice =
        needsNoAdvice ? Optional.empty() : mpi.adviceFor(MissingDialect.codeOf(mainClass, loader));
    if (mpi != MpiClasses.MPJ) {
      return new MainProgram(mainClass, spec.arguments(), own, options, advice);
    }
    List<String> arguments =
        Stream.concat(Stream.of(mainClass), spec.arguments().stream()).toList();
    return new MainProgram(MpiClasses.MPJ_MAIN, arguments, own, options, advice);
  }
}
