package dev.tutti.cli.options;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tries the file of {@code --trace} first, so that a long run does not end with nowhere to go. */
public final class TraceFile {
  private TraceFile() {}

  /** The option that has the job traced. The file is left as it was. */
  public static String jvmOption(Path file, JobSpec job) {
    Path absolute = file.toAbsolutePath();
    Path folder = absolute.getParent();
    if (folder == null || Files.isDirectory(absolute)) {
      throw refusal(file, "it is a folder");
    }
    if (!Files.isDirectory(folder)) {
      throw refusal(file, "there is no folder " + folder);
    }
    try {
      if (!Files.exists(file)) {
        Files.delete(Files.createFile(file));
      } else if (!Files.isWritable(file)) {
        throw refusal(file, "permission denied");
      } else if (isProgram(file, job)) {
        throw refusal(file, "it is the program");
      }
    } catch (AccessDeniedException e) {
      throw refusal(file, "permission denied");
    } catch (IOException e) {
      throw refusal(file, e.toString());
    }
    return "-Dtutti.trace=" + absolute;
  }

  private static boolean isProgram(Path file, JobSpec job) throws IOException {
    Path program = Path.of(job.program());
    return Files.exists(program) && Files.isSameFile(file, program);
  }

  private static LaunchException refusal(Path file, String reason) {
    return new LaunchException("--trace: cannot write '" + file + "': " + reason);
  }
}
