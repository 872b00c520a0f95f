package dev.tutti.failures;

import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * One of each kind of ending. {@link SoakTest} crosses them with every transport, and times them.
 */
@Trials.OnLinux
@Tag("extended")
class EndingsTest extends Trials {
  @ParameterizedTest
  @CsvSource({"shm, start", "shm, collectives", "chronicle, messages", "mpi, messages"})
  void aKilledRankIsNamed(String transport, String moment) throws Exception {
    kill(transport, 2, moment, new Random());
  }

  @ParameterizedTest
  @CsvSource({
    "shm, exit137, 1, rank 1 exited with status 137",
    "sim, abort137, 137, rank 1 aborted with status 137: enough",
    "mpi, hoard, 1, rank 1 failed: java.lang.OutOfMemoryError",
  })
  void aRankEndsTheJob(String transport, String mishap, int status, String cause) throws Exception {
    fail(transport, mishap, status, cause);
  }

  @Test
  void controlCBlamesNoRank() throws Exception {
    signal("shm", "INT", 130);
  }

  @Test
  void theNextRunClearsWhatWasLeft() throws Exception {
    killAllAndRunAgain("shm");
  }
}
