package dev.tutti.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.diagnostics.replay.ReplayStop;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.simulator.Simulator;
import java.io.IOException;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A replay stops at the first call that differs, and says how. */
class DifferenceTest {
  private static Journals journal;

  @BeforeAll
  static void record() {
    journal = new Journals();
    journal.record(Simulator.of(2), 2, changed("nothing"));
  }

  @AfterAll
  static void remove() throws IOException {
    journal.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "tag | 3 | now:      sendAsync(int[20000], to 1, tag 8) at dev.tutti.replay.DifferenceTest",
        "length | 3 | recorded: sendAsync(int[20000], to 1, tag 7) at dev.tutti.replay.DifferenceTest",
        "data | 3 | element 19999 of the data sent is 5, but was 0",
        "communicator | 3 | it is on what call 2 made, but was on what call 1 made",
        "order | 5 | now:      awaitAll(request of call 4, request of call 3)",
        "op | 6 | now:      allreduce(double[2], double[2], MAX)",
        "zero | 6 | element 1 of the data sent is -0.0, but was 0.0",
        "polls | 9 | recorded: tryProbe(from 1, tag 0)",
        "restart | 11 | element 0 of the data sent is 2, but was 1",
        "stages | 16 | a routine has more stages than the record",
        "steps | 15 | a routine sends int[1] to rank 1 with tag 2, but in the record it sends int[1] to rank 1 with tag 1",
        "halo | 24 | element 0 of the data sent is 9, but was 1",
        "shorter | 26 | now:      the program ends",
      })
  void theReportNamesTheDifference(String change, int call, String text) {
    ReplayStop stop = stopOf(changed(change));
    assertThat(stop.reason()).isEqualTo(ReplayStop.Reason.DIFFERS);
    assertThat(stop.status()).isEqualTo(1);
    assertThat(stop.getMessage().lines().findFirst())
        .contains("replay: rank 0 differs from the journal at call " + call);
    assertThat(stop).hasMessageContaining(text);
  }

  @Test
  void anotherNanIsNoDifference() {
    assertThat(Journals.replay(journal.folder, 0, changed("nan"))).isEqualTo("done");
  }

  @Test
  void aProgramThatGoesOnIsToldThatTheRecordEnds() {
    ReplayStop stop = stopOf(open -> changed("nothing").run(open) + open.get());
    assertThat(stop.reason()).isEqualTo(ReplayStop.Reason.RECORD_ENDS);
    assertThat(stop).hasMessageContaining("the record of rank 0 ends before call 27, Tutti.open()");
  }

  @Test
  void catchingTheStopDoesNotHelp() {
    Consumer<Runnable> ignoring = call -> assertThatThrownBy(call::run).isInstanceOf(Error.class);
    ReplayStop stop =
        stopOf(open -> {
          Communicator comm = open.get();
          ignoring.accept(comm::barrier);
          ignoring.accept(comm::duplicate);
          return "";
        });
    assertThat(stop).hasMessageContainingAll("at call 2", "now:      barrier()");
  }

  @Test
  void aRefusedSourceIsNotTheWildcard() throws IOException {
    try (Journals wildcard = new Journals()) {
      wildcard.record(
          Simulator.of(1),
          1,
          open -> {
            try (Communicator comm = open.get()) {
              return comm.tryProbe(Communicator.ANY_SOURCE, 0);
            }
          });
      assertThat(
              catchThrowableOfType(
                  ReplayStop.class,
                  () -> Journals.replay(wildcard.folder, 0, open -> open.get().tryProbe(-1, 0))))
          .hasMessageContainingAll(
              "recorded: tryProbe(from any, tag 0)", "now:      tryProbe(from -1, tag 0)");
    }
  }

  private static ReplayStop stopOf(Journals.Main<String> main) {
    return catchThrowableOfType(ReplayStop.class, () -> Journals.replay(journal.folder, 0, main));
  }

  private static Journals.Main<String> changed(String change) {
    return open -> {
      Communicator comm = open.get();
      Communicator twin = comm.duplicate();
      int other = 1 - comm.rank();
      int[] data = new int[change.equals("length") ? 3 : 20_000];
      data[data.length - 1] = change.equals("data") ? 5 : 0;
      Request out =
          (change.equals("communicator") ? twin : comm)
              .sendAsync(Span.of(data), other, change.equals("tag") ? 8 : 7);
      Request in = comm.receiveAsync(Span.of(new int[20_000]), other, 7);
      Request.awaitAll(change.equals("order") ? in : out, change.equals("order") ? out : in);
      double[] values = {
        change.equals("nan") ? Double.longBitsToDouble(-1L) : Double.NaN,
        change.equals("zero") ? -0.0 : 0.0
      };
      comm.allreduce(Span.of(values), change.equals("op") ? Op.MAX : Op.SUM);
      for (int polls = change.equals("polls") ? 2 : 3; polls > 0; polls--) {
        var _ = comm.tryProbe(other, 0);
      }
      Span cell = Span.of(new int[] {1});
      PersistentRequest again = comm.prepareSend(cell, Communicator.NO_RANK, 0);
      cell.setInt(0, change.equals("restart") ? 2 : 1);
      again.start();
      again.await();
      runRoutine(comm, cell, change);
      int[] array = {0, change.equals("halo") ? 9 : 1, 0};
      Halo.faces(Grid.of(comm, 2), new long[] {1}, 1).exchange(Span.of(array));
      if (!change.equals("shorter")) {
        comm.close();
      }
      return "done";
    };
  }

  private static void runRoutine(Communicator comm, Span cell, String change) {
    PersistentRequest routine =
        comm.openChannel()
            .prepare(
                "one way",
                (steps, stage) -> {
                  if (comm.rank() == 0) {
                    steps.send(cell, 0, 1, 1, change.equals("steps") ? 2 : 1);
                  } else {
                    steps.receive(cell, 0, 1, 0, 1);
                  }
                  return change.equals("stages") && stage == 0;
                });
    routine.start();
    routine.await();
  }
}
