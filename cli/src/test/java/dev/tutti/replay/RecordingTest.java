package dev.tutti.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Tutti;
import dev.tutti.TuttiException;
import dev.tutti.cli.timeline.Timeline;
import dev.tutti.diagnostics.journal.Journal;
import dev.tutti.diagnostics.journal.NewJournal;
import dev.tutti.diagnostics.recording.Recorder;
import dev.tutti.diagnostics.replay.Replayer;
import dev.tutti.engine.front.Front;
import dev.tutti.gpu.Gpu;
import dev.tutti.simulator.Simulator;
import dev.tutti.simulator.trace.Trace;
import dev.tutti.spi.Session;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a lone rank's record has when the rank stops, and what a replay then says. */
@Timeout(30)
class RecordingTest {
  private static final String CLEAR_SCREEN = "\u001b[2J";

  private final Journals journal = new Journals();

  @AfterEach
  void remove() throws IOException {
    journal.close();
  }

  @Test
  void pollsAreWrittenWhileTheProgramMakesNoCall() {
    record(
        0,
        session -> {
          for (int i = 0; i < 100; i++) {
            var _ = session.world().tryProbe(0, 0);
          }
          while (!calls().getLast().text().endsWith("and 99 times more") && !Thread.interrupted()) {
            LockSupport.parkNanos(20_000_000);
          }
          session.world().barrier();
        });
    assertThat(calls()).extracting(Trace.Call::name).containsExactly("tryProbe", "barrier");
  }

  @Test
  void aThreadThatTakesItsTurnGetsItsOwnTimeAgain() {
    Journals.Main<List<Double>> main =
        open -> {
          Communicator comm = open.get();
          return List.of(comm.time(), CompletableFuture.supplyAsync(comm::time).join());
        };
    Object[] recorded = new Object[1];
    record(0, session -> recorded[0] = main.run(session::world));
    assertThat(Journals.replay(journal.folder, 0, main))
        .doesNotHaveDuplicates()
        .isEqualTo(recorded[0]);
  }

  @Test
  void theCallsOfGpuOpenHaveTheProgramsLine() {
    journal.record(
        Simulator.of(1),
        1,
        open -> {
          try (Communicator comm = open.get()) {
            Gpu.open(comm).close();
            return "a GPU";
          } catch (TuttiException e) {
            return "none, as the ranks have told one another";
          }
        });
    assertThat(calls())
        .anyMatch(call -> call.name().equals("allgatherv"))
        .allMatch(call -> call.sourceLine().contains("RecordingTest.java:"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0 | its record ends here, but the recorded job did not fail: it ended with status 0",
        "3 | its record ends here too, and no call differed; the job ended with status 3"
      })
  void aThrowAfterTheLastCallIsComparedWithTheJobsEnd(int status, String verdict) {
    record(status, session -> session.world().barrier());
    Replayer replayer = Journals.replayer(journal.folder, 0);
    replayer.open().world().barrier();
    assertThat(replayer.failed(new IllegalStateException()))
        .hasMessageEndingWith("threw after call 2; " + verdict);
    var _ = replayer.finish();
  }

  @Test
  void noControlCharacterOfAJournalIsPrinted() {
    List<Consumer<Communicator>> calls =
        List.of(
            comm -> comm.allreduce(1, Op.ofInts("op\n" + CLEAR_SCREEN, Integer::sum)),
            comm -> comm.openChannel().prepare("note\r\u009b" + CLEAR_SCREEN, (_, _) -> false));
    record(
        1,
        session -> {
          calls.forEach(call -> call.accept(session.world()));
          var _ = session.fail(new IllegalStateException(CLEAR_SCREEN));
        });
    requireReport("op\\u000a\\u001b[2J", Communicator::barrier);
    requireReport("note\\u000d\\u009b\\u001b[2J", calls.get(0).andThen(Communicator::openChannel));
    requireReport("IllegalStateException: \\u001b[2J", calls.get(0).andThen(calls.get(1)));
  }

  private void requireReport(String text, Consumer<Communicator> program) {
    Journals.Main<String> main =
        open -> {
          program.accept(open.get());
          return "";
        };
    assertThatThrownBy(() -> Journals.replay(journal.folder, 0, main))
        .hasMessageContaining(text)
        .hasMessageNotContaining(CLEAR_SCREEN);
  }

  private void record(int status, Consumer<Session> program) {
    NewJournal job = NewJournal.create(journal.folder, 1);
    try (Communicator alone = Tutti.open();
        Recorder recorder = new Recorder(journal.folder, job.id(), Journals.backendOf(alone))) {
      program.accept(Front.session(recorder.open(Journals.backendOf(alone))));
    }
    job.end(status);
  }

  private List<Trace.Call> calls() {
    return Timeline.of(Journal.open(journal.folder)).trace().calls();
  }
}
