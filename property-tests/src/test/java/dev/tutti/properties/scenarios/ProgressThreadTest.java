package dev.tutti.properties.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launcher;
import dev.tutti.simulator.Simulator;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProgressThreadTest {
  private static final String SETTING = "-Dtutti.progress=thread";

  /** Rank 0 makes no call until rank 1, which needs all of its data, has left a file. */
  public static final class Job {
    private Job() {}

    public static void main(String[] args) throws InterruptedException {
      for (String session : List.of("first", "second")) {
        Path file = Path.of(args[0], session);
        Tutti.run(comm -> {
          Span data = Span.of(new float[1 << 20]);
          data.setFloat(77, 1);
          Request sum = comm.allreduceAsync(data, Op.SUM);
          if (comm.isRoot()) {
            while (Files.notExists(file)) {
              Thread.sleep(1);
            }
          }
          sum.await();
          if (!comm.isRoot()) {
            Files.createFile(file);
          }
          assertThat(data.getFloat(77)).isEqualTo(2);
        });
      }
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getName().equals("tutti-progress")) {
          thread.join();
        }
      }
      System.out.println("ended");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "chronicle"})
  void requestsFinishWithoutCallsAndTheThreadEndsWithTheSession(
      String transport, @TempDir Path folder) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    JobSpec job =
        JobSpec.of(2, transport, Job.class.getName())
            .withArguments(List.of(folder.toString()))
            .withJvmOptions(List.of(SETTING, "-XX:TieredStopAtLevel=1"));
    int status = new Launcher(InputStream.nullInputStream(), output, output).run(job);
    assertThat(output.toString(UTF_8).lines()).containsExactly("ended", "ended");
    assertThat(status).isZero();
  }

  @Test
  void theSimulatorRefusesWhatAProgressThreadWould() {
    assertThatThrownBy(() ->
            Simulator.of(1)
                .setting("tutti.progress", "thread")
                .run(comm -> {
                  try (Arena arena = Arena.ofConfined()) {
                    comm.broadcast(Span.of(arena.allocate(8), ElementType.LONG), 0);
                  }
                }))
        .hasMessageContaining("is for one thread only");
  }
}
