package dev.tutti.layers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launcher;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Needs Linux and 5 GiB of free memory. */
@Tag("slow")
@Timeout(280)
class BeyondIntRangeTest {
  @ParameterizedTest
  @ValueSource(strings = {"shm", "mpi"})
  void moreThanTwoToThe31ElementsAreReducedInBoundedMemory(String transport) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int status =
        new Launcher(InputStream.nullInputStream(), out, System.err)
            .run(JobSpec.of(2, transport, HugeJob.class.getName()));
    System.out.print(out.toString(UTF_8));
    assertThat(status).isZero();
    assertThat(out.toString(UTF_8)).contains("rank 0 verified", "rank 1 verified");
  }
}
