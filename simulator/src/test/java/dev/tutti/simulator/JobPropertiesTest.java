package dev.tutti.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.simulator.job.JobProperties;
import dev.tutti.simulator.trace.Trace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobPropertiesTest {
  @TempDir Path folder;

  @Test
  void onlyATruncatedTraceGetsALine() throws IOException {
    assertThat(errorsOfWriting(false)).isEmpty();
    assertThat(errorsOfWriting(true).lines())
        .containsExactly(
            "tutti: the trace has only the first 200000 calls and messages, which is its limit");
  }

  private String errorsOfWriting(boolean isTruncated) throws IOException {
    PrintStream console = System.err;
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    System.setProperty("tutti.trace", folder.resolve("trace.json").toString());
    System.setErr(new PrintStream(errors, true, UTF_8));
    try {
      JobProperties.write(new Trace(1, List.of(), List.of(), Optional.empty(), isTruncated));
    } finally {
      System.setErr(console);
      System.clearProperty("tutti.trace");
    }
    return errors.toString(UTF_8);
  }
}
