package dev.tutti.properties.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launcher;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class SteadyStateTest {
  @Test
  void callsOnShmAllocateNothing() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    JobSpec job = JobSpec.of(2, "shm", SteadyState.class.getName());

    int status = new Launcher(InputStream.nullInputStream(), out, out).run(job);

    assertThat(status).as(out.toString(UTF_8)).isZero();
    assertThat(out.toString(UTF_8).lines()).containsExactly("0", "0");
  }
}
