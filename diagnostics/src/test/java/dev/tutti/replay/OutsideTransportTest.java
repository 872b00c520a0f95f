package dev.tutti.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Tutti;
import dev.tutti.diagnostics.Diagnostics;
import dev.tutti.diagnostics.journal.NewJournal;
import dev.tutti.engine.Engine;
import dev.tutti.engine.EngineSettings;
import dev.tutti.launcher.Job;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launch;
import dev.tutti.launcher.Launcher;
import dev.tutti.launcher.TransportLauncher;
import dev.tutti.spi.Provider;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Any transport gets journals and timeout reports. */
class OutsideTransportTest {
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();

  @TempDir private Path services;

  /** An engine of the program's own is not the rank's, even if it comes first. */
  private static void useAnEngineOfItsOwn() {
    try (Communicator own = new OutsideTransport().open().world()) {
      Engine.openBeside(own, EngineSettings.of(Map.of())).close();
    }
  }

  static final class Busy {
    public static void main(String[] args) {
      useAnEngineOfItsOwn();
      ManyRequests.main(args);
    }
  }

  /** Waits for a message that nobody sends. */
  static final class Stuck {
    public static void main(String[] args) {
      useAnEngineOfItsOwn();
      Tutti.run(comm -> comm.receiveValue(Codec.STRING, 0, 7));
    }
  }

  @Test
  void itsJournalReplays() throws IOException {
    try (Journals journal = new Journals()) {
      NewJournal made = NewJournal.create(journal.folder, 1);
      made.end(
          run(
              job(Busy.class)
                  .withJvmOptions(Diagnostics.recordingOptions(journal.folder, made.id()))));
      List<Integer> replayed =
          Journals.replay(
              journal.folder, 0, open -> ManyRequests.run(open, ManyRequests.STORED_COUNT));
      assertThat(output.toString(UTF_8)).isEqualToIgnoringNewLines(replayed.toString());
    }
  }

  @Test
  void aTimeoutNamesTheCallAsTheProgramMadeIt() throws IOException {
    assertThat(run(job(Stuck.class).withTimeout(Duration.ofSeconds(4)))).isNotZero();
    assertThat(output.toString(UTF_8)).contains("rank 0 is in receiveValue(from rank 0, tag 7) at");
  }

  private JobSpec job(Class<?> main) throws IOException {
    Path folder = Files.createDirectories(services.resolve("META-INF/services"));
    Files.writeString(folder.resolve(Provider.class.getName()), OutsideTransport.class.getName());
    JobSpec job = JobSpec.of(1, OutsideTransport.NAME, main.getName());
    return job.withClassPath(job.classPath() + File.pathSeparator + services);
  }

  private int run(JobSpec job) {
    TransportLauncher launcher =
        new TransportLauncher() {
          @Override
          public String name() {
            return OutsideTransport.NAME;
          }

          @Override
          public Launch prepare(Job prepared) {
            return new Launch() {};
          }
        };
    return new Launcher(InputStream.nullInputStream(), output, output).run(job, launcher);
  }
}
