package dev.tutti.mpi.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.tutti.launcher.LaunchException;
import dev.tutti.mpi.site.LibrarySearch;
import dev.tutti.mpi.site.MpiPrograms;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;

/** The site's {@code mpirun}, {@code mpiexec} or {@code srun}. */
public record SiteLauncher(Path program, Dialect dialect) {
  private static final long ANSWER_SECONDS = 20;

  /**
   * Finds the chosen launcher, or else the first on the PATH.
   *
   * @throws LaunchException if there is none
   */
  public static SiteLauncher find(Optional<String> chosen) {
    String path = System.getenv("PATH");
    Optional<Path> program =
        chosen.isPresent()
            ? MpiPrograms.find(chosen.get(), path)
            : MpiPrograms.defaultLauncher(path);
    if (program.isEmpty()) {
      throw new LaunchException(
          "no MPI launcher was found: looked for %s on the PATH (%s); %s, or name one with --mpirun"
              .formatted(
                  chosen.orElse(String.join(", ", MpiPrograms.LAUNCHERS)),
                  path,
                  LibrarySearch.REMEDY));
    }
    return new SiteLauncher(program.get(), Dialect.of(answerOf(program.get(), "--version")));
  }

  /** What it prints for an option that starts no job. */
  String answerTo(String option) {
    return answerOf(program, option);
  }

  private static String answerOf(Path program, String option) {
    try {
      Process process =
          new ProcessBuilder(program.toString(), option).redirectErrorStream(true).start();
      try (InputStream output = process.getInputStream()) {
        process.getOutputStream().close();
        if (!process.waitFor(ANSWER_SECONDS, SECONDS)) {
          throw new LaunchException(
              "'%s %s' has not ended after %d s".formatted(program, option, ANSWER_SECONDS));
        }
        return new String(output.readNBytes(output.available()), UTF_8);
      } finally {
        process.destroyForcibly();
      }
    } catch (IOException e) {
      throw new LaunchException("cannot start " + program + ": " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new LaunchException("interrupted while starting " + program, e);
    }
  }
}
