package dev.tutti.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.cli.timeline.Timeline;
import dev.tutti.diagnostics.journal.Entry;
import dev.tutti.diagnostics.journal.EntryReader;
import dev.tutti.diagnostics.journal.Journal;
import dev.tutti.engine.call.CallType;
import dev.tutti.simulator.Simulator;
import dev.tutti.simulator.trace.Trace;
import dev.tutti.testing.conformance.Programs;
import dev.tutti.testing.program.Program;
import dev.tutti.testing.program.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;

/** Each rank, replayed alone, learns exactly what it learnt in the recorded job. */
class ReplayTest {
  @Provide
  Arbitrary<Program> programs() {
    return Programs.upTo(5);
  }

  @Tag("slow")
  @Property(tries = 3000)
  void manyGeneratedProgramsGiveTheModelsResults(@ForAll("programs") Program program)
      throws IOException {
    generatedProgramsGiveTheModelsResults(program);
  }

  /** A script compares every result, and the memory around it, with the sequential model. */
  @Property(tries = 60)
  void generatedProgramsGiveTheModelsResults(@ForAll("programs") Program program)
      throws IOException {
    Script script = new Script(program);
    Journals.Main<List<String>> main =
        open -> {
          try (Communicator world = open.get()) {
            return script.run(world);
          }
        };
    Simulator simulator = Simulator.of(program.ranks()).seed(program.seed());
    for (Map.Entry<String, String> setting : program.settings().entrySet()) {
      simulator = simulator.setting(setting.getKey(), setting.getValue());
    }
    try (Journals journal = new Journals()) {
      assertThat(journal.record(simulator, program.ranks(), main)).allMatch(List::isEmpty);
      for (int rank = 0; rank < program.ranks(); rank++) {
        assertThat(Journals.replay(journal.folder, rank, main)).isEmpty();
      }
      Trace trace = Timeline.of(Journal.open(journal.folder)).trace();
      assertThat(trace.failure()).isEmpty();
      assertThat(trace.calls()).allMatch(Trace.Call::isComplete);
    }
  }

  @Example
  void everyScheduleOfTheTourIsRepeated() throws IOException {
    Set<String> firstProbes = new HashSet<>();
    for (int seed = 0; seed < 20; seed++) {
      try (Journals journal = new Journals()) {
        List<List<String>> seen =
            journal.record(Simulator.of(Tour.RANKS).seed(seed), Tour.RANKS, Tour::run);
        for (int rank = 0; rank < Tour.RANKS; rank++) {
          assertThat(Journals.replay(journal.folder, rank, Tour::run)).isEqualTo(seen.get(rank));
        }
        firstProbes.add(seen.getFirst().get(1));
      }
    }
    assertThat(firstProbes).as("the wildcard matches both senders").hasSize(2);
  }

  /** If this fails, stored journals no longer replay. Change the code, never the files. */
  @Example
  void version1ReplaysAsItRan() throws IOException {
    List<String> seen = new ArrayList<>();
    for (int rank = 0; rank < Tour.RANKS; rank++) {
      seen.addAll(Journals.replay(Journals.VERSION_1, rank, Tour::run));
    }
    assertThat(seen).isEqualTo(Files.readAllLines(Path.of(Journals.VERSION_1 + ".txt")));
  }

  @Example
  void version1HoldsEveryMethodAndStep() {
    Set<Object> found = new HashSet<>();
    try (EntryReader entries = Journal.open(Journals.VERSION_1).rank(0).orElseThrow().entries()) {
      for (Optional<Entry> next = entries.next(); next.isPresent(); next = entries.next()) {
        switch (next.get()) {
          case Entry.Called called -> found.add(called.summary().method());
          case Entry.Stepped stepped -> found.add(stepped.step());
          case Entry other -> found.add(other.getClass());
        }
      }
    }
    assertThat(found)
        .containsAll(
            EnumSet.complementOf(
                EnumSet.of(
                    CallType.SUBSET,
                    CallType.TRANSLATE_RANK,
                    CallType.SEND_SYNCHRONOUS,
                    CallType.RECEIVE_NEW,
                    CallType.AWAIT_SOME,
                    CallType.TEST_SOME)))
        .containsAll(EnumSet.allOf(Entry.Step.class))
        .contains(Entry.Repeated.class);
  }

  @Example
  void version1IsDrawnWithItsMessages() {
    Trace trace = Timeline.of(Journal.open(Journals.VERSION_1)).trace();
    assertThat(trace.failure()).isEmpty();
    assertThat(routes(trace, 11)).containsExactly("1>0 4");
    assertThat(routes(trace, 5)).hasSize(6).containsOnly("0>1 4", "1>2 4", "2>0 4");
    assertThat(routes(trace, 6)).as("on a split").containsOnly("0>2 4", "2>0 4", "1>1 4");
    assertThat(routes(trace, 1L << 40)).as("in a routine").containsOnly("0>1 8", "1>2 8", "2>0 8");
    assertThat(trace.calls())
        .anyMatch(call -> call.text().equals("tryProbe(from 1, tag 99), and 2 times more"))
        .anyMatch(call -> call.isFailed() && call.text().equals("send(int[1], to 3, tag 0)"))
        .allMatch(call -> call.sourceLine().contains("Tour.java:"));
  }

  @Example
  void aMessageOfManyFramesComesBackWhole() throws IOException {
    Journals.Main<long[]> main =
        open -> {
          try (Communicator comm = open.get()) {
            long[] data = new long[50_001];
            Arrays.setAll(data, i -> (long) i * i * (comm.rank() + 1));
            comm.allreduce(Span.of(data), Op.SUM);
            return data;
          }
        };
    try (Journals journal = new Journals()) {
      long[] recorded = journal.record(Simulator.of(2), 2, main).get(1);
      assertThat(recorded[50_000]).isEqualTo(3 * 50_000L * 50_000);
      assertThat(Journals.replay(journal.folder, 1, main)).isEqualTo(recorded);
    }
  }

  /** A replay runs no op, so what an op asks must stay out of the record. */
  @Example
  void callsFromInsideAnOpAreNotRecorded() throws IOException {
    Journals.Main<Integer> main =
        open -> {
          try (Communicator comm = open.get()) {
            Op nosy =
                Op.ofInts(
                    "nosy",
                    (a, b) -> {
                      try {
                        comm.barrierAsync();
                        return -1;
                      } catch (TuttiException e) {
                        return comm.time() >= 0 ? a + b : -1;
                      }
                    });
            return comm.allreduce(2, nosy);
          }
        };
    try (Journals journal = new Journals()) {
      assertThat(journal.record(Simulator.of(2), 2, main)).containsExactly(4, 4);
      assertThat(Journals.replay(journal.folder, 0, main)).isEqualTo(4);
    }
  }

  private static List<String> routes(Trace trace, long tag) {
    return trace.messages().stream()
        .filter(message -> message.tag() == tag && message.isInternal() == (tag > 100))
        .map(message -> message.source() + ">" + message.destination() + " " + message.bytes())
        .toList();
  }
}
