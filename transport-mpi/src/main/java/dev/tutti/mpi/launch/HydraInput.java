package dev.tutti.mpi.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/**
 * Standard input under MPICH's launcher, which ends the job if rank 0 reads more slowly than the
 * input comes, or not to its end. So the input is written straight into rank 0's pipe.
 */
final class HydraInput {
  /** A rank 0 that has not been heard from by then is taken to be on another host. */
  private static final long START_SECONDS = 10;

  private HydraInput() {}

  /** Returns rank 0's pipe where Linux shows it, and otherwise Hydra's own input. */
  static OutputStream route(OutputStream hydra, Future<Long> rootPid, Path directory) {
    try {
      Path process = Path.of("/proc", rootPid.get(START_SECONDS, SECONDS).toString());
      Path pipe = process.resolve("fd/0");
      // A container may number its processes differently, and a wrapper may redirect the input.
      return Files.readString(process.resolve("cmdline"), ISO_8859_1)
                  .contains("" + directory.getFileName())
              && Files.readSymbolicLink(pipe).toString().startsWith("pipe:")
          ? inPlaceOf(hydra, pipe)
          : hydra;
    } catch (IOException | ExecutionException | TimeoutException outOfReach) {
      return hydra;
    } catch (InterruptedException jobEnded) {
      Thread.currentThread().interrupt();
      return hydra;
    }
  }

  /**
   * The rank sees the end only when Hydra has closed its end of the pipe too. That is done at once,
   * because Hydra fails the job if its input ends just after the ranks have.
   */
  private static OutputStream inPlaceOf(OutputStream hydra, Path pipe) throws IOException {
    OutputStream direct = Files.newOutputStream(pipe, WRITE);
    hydra.close();
    return direct;
  }
}
