package dev.tutti.simulator.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.gson.GsonBuilder;
import com.google.gson.Strictness;
import com.google.gson.annotations.SerializedName;
import dev.tutti.RankBody;
import dev.tutti.Span;
import dev.tutti.simulator.Checker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("extended")
class ChromeJsonTest {
  private record Event(
      String ph,
      String name,
      int pid,
      int tid,
      double ts,
      double dur,
      @SerializedName("bind_id") String arrow,
      @SerializedName("flow_out") boolean starts,
      @SerializedName("flow_in") boolean ends,
      Map<String, Object> args) {}

  private record Document(List<Event> traceEvents) {}

  @TempDir Path scratch;

  @Test
  void overlappingCallsGetThreadsOfTheirOwn() throws IOException {
    List<Event> calls =
        events(Traces.overlapping(), "X").stream().filter(e -> e.args.containsKey("call")).toList();
    assertThat(calls).extracting(Event::tid).doesNotHaveDuplicates();
    assertThat(calls)
        .extracting(Event::name, Event::pid, Event::ts, Event::dur)
        .containsExactly(
            tuple("first", 1, 0.0, 0.6),
            tuple("second", 1, 0.1, 0.8),
            tuple("third", 1, 0.2, 1.3),
            tuple("blocking", 1, 0.3, 0.7));
  }

  @Test
  void callsInSequenceShareAThread() throws IOException {
    List<Trace.Call> calls =
        List.of(Traces.call(0, "a", 0, 5, true), Traces.call(0, "b", 5, 9, true));
    List<Event> events = events(new Trace(1, calls, List.of(), Optional.empty(), false), "X");
    assertThat(events.get(1).tid).isEqualTo(events.get(0).tid);
  }

  @Test
  void eachArrowNamesItsOwnSlicesAmongThoseOfOneInstant() throws IOException {
    List<Trace.Message> messages =
        List.of(
            new Trace.Message(0, 1, 100, 1250, 8, 0, false),
            new Trace.Message(0, 2, 100, 1400, 8, 0, false),
            new Trace.Message(1, 2, 1250, 1400, 8, 0, true));
    assertThat(events(new Trace(3, List.of(), messages, Optional.empty(), false), "[^M]"))
        .extracting(Event::name, Event::pid, Event::ts, Event::arrow, Event::starts, Event::ends)
        .containsExactly(
            tuple("to rank 1", 1, 0.1, "0x1", true, false),
            tuple("from rank 0", 2, 1.25, "0x1", false, true),
            tuple("to rank 2", 1, 0.1, "0x2", true, false),
            tuple("from rank 0", 3, 1.4, "0x2", false, true),
            tuple("to rank 2", 2, 1.25, "0x3", true, false),
            tuple("from rank 1", 3, 1.4, "0x3", false, true));
  }

  @Test
  void stuckCallsHaveALengthAndTheFailureIsMarked() throws IOException {
    Trace trace = Traces.deadlock();
    assertThat(events(trace, "X"))
        .hasSize(3)
        .allSatisfy(call -> {
          assertThat(call.dur).isPositive();
          assertThat(call.args).containsEntry("complete", false).containsEntry("failed", true);
        });
    assertThat(events(trace, "i")).extracting(Event::name).containsExactly("deadlock");
  }

  @Test
  void truncationIsMarked() throws IOException {
    Trace trace = new Trace(1, List.of(), List.of(), Optional.empty(), true);
    assertThat(events(trace, "i")).extracting(Event::name).containsExactly("truncated");
  }

  @Test
  void anEarlierCallIsNotBlamedForOneThatTheTraceLacks() {
    RankBody body =
        comm -> {
          for (int i = 0; i <= 200_001; i++) {
            comm.broadcast(Span.of(new int[1]), i / 200_001);
          }
        };
    Trace trace = Checker.of(1).replay("t1-n1", body).trace();
    assertThat(trace.isTruncated()).isTrue();
    assertThat(trace.failure()).isPresent();
    assertThat(trace.calls()).noneMatch(Trace.Call::isFailed);
  }

  @Test
  void usersTextSurvives() throws IOException {
    String text = Traces.HOSTILE + "\n\0\uD800";
    Event call = events(Traces.withText(text), "X").getFirst();
    assertThat(List.of(call.name, call.args.get("call"), call.args.get("source")))
        .containsOnly(text);
    assertThat(events(Traces.withText(text), "i").getFirst().args).containsValue(text);
  }

  private List<Event> events(Trace trace, String phases) throws IOException {
    Path file = scratch.resolve("trace.JSON");
    trace.write(file);
    return new GsonBuilder()
            .setStrictness(Strictness.STRICT)
            .create()
            .fromJson(Files.readString(file), Document.class)
            .traceEvents
            .stream()
            .filter(event -> event.ph.matches(phases))
            .toList();
  }
}
