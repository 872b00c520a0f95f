package dev.tutti.launcher;

import static dev.tutti.launcher.TestJob.spec;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamsTest {
  @TempDir Path jobs;

  @Test
  void onlyRankZeroGetsInput() throws Exception {
    InputStream in = new ByteArrayInputStream("text".getBytes(UTF_8));
    try (TestJob job = new TestJob(spec(jobs, 2, "echo").withLabels(true), in)) {
      assertThat(job.status()).isZero();
      assertThat(job.out().lines()).containsExactlyInAnyOrder("[0] 0 read text", "[1] 1 read ");
    }
  }

  @Test
  void linesStayWhole() throws Exception {
    try (TestJob job = new TestJob(spec(jobs, 3, "chatter"))) {
      assertThat(job.status()).isZero();
      assertThat(job.out().lines())
          .hasSize(300)
          .allMatch(line -> line.length() == 30 || line.length() == 3_000_000)
          .allMatch(line -> line.chars().allMatch(digit -> digit == line.charAt(0)));
    }
  }

  @Test
  void bytesPassUnchanged() throws Exception {
    try (TestJob job = new TestJob(spec(jobs, 1, "bytes"))) {
      assertThat(job.status()).isZero();
      assertThat(job.out.toByteArray()).containsExactly(0xff, 0, '\r', '\n', 0xc3);
    }
  }

  @Test
  void unfinishedLastLinesStayApart() throws Exception {
    try (TestJob job = new TestJob(spec(jobs, 2, "unfinished"))) {
      assertThat(job.status()).isZero();
      assertThat(job.out()).isEqualTo("end of 0\nend of 1");
    }
  }

  @Test
  void aPromptAppearsBeforeItsAnswer() throws Exception {
    try (PipedOutputStream keyboard = new PipedOutputStream();
        TestJob job = new TestJob(spec(jobs, 2, "prompt"), new PipedInputStream(keyboard))) {
      TestJob.await(() -> job.out().equals("name? "));
      keyboard.write('x');
      keyboard.flush();
      assertThat(job.status()).isZero();
      assertThat(job.out()).isEqualTo("name? x\n");
    }
  }

  @Test
  void theJobEndsWhenItsOutputHasNoReader() throws Exception {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Launcher launcher = new Launcher(InputStream.nullInputStream(), closed, err);
    assertThat(launcher.run(spec(jobs, 1, "flood"))).isEqualTo(1);
    assertThat(err.toString(UTF_8)).startsWith("cannot write the job's output");
    assertThat(jobs).isEmptyDirectory();
  }
}
