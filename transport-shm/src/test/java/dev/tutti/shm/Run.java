package dev.tutti.shm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launcher;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;

/** The outcome of a job of real processes. A test's timeout interrupts it, which ends them all. */
record Run(int status, String out, String err) {
  static JobSpec job(int ranks, String transport, Class<?> program, String... arguments) {
    return JobSpec.of(ranks, transport, program.getName()).withArguments(List.of(arguments));
  }

  static Run of(JobSpec job) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = new Launcher(InputStream.nullInputStream(), out, err).run(job);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The output of a job that must succeed without any warning. */
  static List<String> linesOf(JobSpec job) {
    Run run = of(job);
    assertThat(run.err).isEmpty();
    assertThat(run.status).isZero();
    return run.out.lines().toList();
  }
}
