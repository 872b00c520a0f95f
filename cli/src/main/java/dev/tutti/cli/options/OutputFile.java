package dev.tutti.cli.options;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tries the file of an option first, so that a long run does not end with nowhere to go. */
public final class OutputFile {
  private OutputFile() {}

  /** Returns its absolute path. The file is left as it was. */
  public static Path checked(String option, Path file, JobSpec job) {
    Path absolute = file.toAbsolutePath();
    Path folder = absolute.getParent();
    if (folder == null || Files.isDirectory(absolute)) {
      throw refusal(option, file, "it is a folder");
    }
    if (!Files.isDirectory(folder)) {
      throw refusal(option, file, "there is no folder " + folder);
    }
    try {
      if (!Files.exists(file)) {
        Files.delete(Files.createFile(file));
      } else if (!Files.isWritable(file)) {
        throw refusal(option, file, "permission denied");
      } else if (isProgram(file, job)) {
        throw refusal(option, file, "it is the program");
      }
    } catch (AccessDeniedException e) {
      throw refusal(option, file, "permission denied");
    } catch (IOException e) {
      throw refusal(option, file, e.toString());
    }
    return absolute;
  }

  private static boolean isProgram(Path file, JobSpec job) throws IOException {
    Path program = Path.of(job.program());
    return Files.exists(program) && Files.isSameFile(file, program);
  }

  private static LaunchException refusal(String option, Path file, String reason) {
    return new LaunchException(option + ": cannot write '" + file + "': " + reason);
  }
}
