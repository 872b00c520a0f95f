package dev.tutti.simulator.trace;

import static dev.tutti.simulator.trace.Json.quote;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes Chrome trace events. Each rank is a process. The events of a thread must not overlap, so
 * each of the {@link Rows} is a thread.
 */
final class ChromeJson {
  private static final long LEAST_OVERHANG_NANOS = 100;

  private record Track(int rank, String kind, int row) {}

  private final Writer out;
  private final Trace trace;
  private final long endNanos;
  private final Set<Integer> namedRanks = new HashSet<>();
  private final Map<Track, Integer> threadIds = new HashMap<>();
  private String separator = "";

  private ChromeJson(Trace trace, Writer out) {
    this.out = out;
    this.trace = trace;
    endNanos =
        Math.max(
            trace.calls().stream().mapToLong(Trace.Call::endNanos).max().orElse(0),
            trace.messages().stream().mapToLong(Trace.Message::receivedNanos).max().orElse(0));
  }

  static void write(Trace trace, Writer out) throws IOException {
    ChromeJson json = new ChromeJson(trace, out);
    out.write("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n");
    json.calls(trace.calls());
    json.regions(trace.regions().stream().map(Trace.Region::asCall).toList());
    json.messages(trace.messages());
    json.notices();
    out.write("\n]}\n");
  }

  private void calls(List<Trace.Call> calls) throws IOException {
    // A call that never completed outlasts all others, even if it was the last to start.
    long edgeNanos = endNanos + Math.max(LEAST_OVERHANG_NANOS, endNanos / 10);
    int[] rows = Rows.of(calls);
    for (int i = 0; i < rows.length; i++) {
      Trace.Call call = calls.get(i);
      event(
          "X",
          call.name(),
          place(call.rank(), call.isAsync() ? "requests" : "calls", rows[i], call.startNanos()),
          "\"cat\":" + (call.isFailed() ? "\"failed\"" : "\"call\""),
          "\"dur\":"
              + micros((call.isComplete() ? call.endNanos() : edgeNanos) - call.startNanos()),
          "\"args\":{\"call\":%s,\"source\":%s,\"complete\":%s,\"failed\":%s}"
              .formatted(
                  quote(call.text()),
                  quote(call.sourceLine()),
                  call.isComplete(),
                  call.isFailed()));
    }
  }

  private void regions(List<Trace.Call> regions) throws IOException {
    int[] rows = Rows.of(regions);
    for (int i = 0; i < rows.length; i++) {
      Trace.Call region = regions.get(i);
      event(
          "X",
          region.name(),
          place(region.rank(), "regions", rows[i], region.startNanos()),
          "\"cat\":\"region\",\"dur\":" + micros(region.endNanos() - region.startNanos()),
          "\"args\":{\"source\":" + quote(region.sourceLine()) + "}");
    }
  }

  private void messages(List<Trace.Message> messages) throws IOException {
    for (int id = 0; id < messages.size(); id++) {
      Trace.Message message = messages.get(id);
      String category = "\"cat\":" + (message.isInternal() ? "\"internal\"" : "\"message\"");
      // An arrow needs a slice at each end, and a rank need not be in a call then. The slices name
      // their arrow, because a separate flow event would take any slice of the same instant.
      String mark =
          "\"dur\":0.001,\"bind_id\":\"0x%x\",\"args\":{\"bytes\":%s,\"tag\":\"%s\"}"
              .formatted(id + 1, message.bytes(), message.tag());
      String from = place(message.source(), "messages", 0, message.sentNanos());
      event("X", "to rank " + message.destination(), from, category, mark, "\"flow_out\":true");
      String to = place(message.destination(), "messages", 0, message.receivedNanos());
      event("X", "from rank " + message.source(), to, category, mark, "\"flow_in\":true");
    }
  }

  private void notices() throws IOException {
    if (trace.failure().isPresent()) {
      notice(trace.failure().get().title(), trace.failure().get().description());
    }
    if (trace.isTruncated()) {
      notice("truncated", "The run had more calls or messages than a trace keeps.");
    }
  }

  private void notice(String name, String description) throws IOException {
    event(
        "i",
        name,
        "\"s\":\"g\",\"pid\":0,\"tid\":0,\"ts\":" + micros(endNanos),
        "\"args\":{\"description\":" + quote(description) + "}");
  }

  /** The fields that place an event. The first use of a process or thread names it. */
  private String place(int rank, String kind, int row, long nanos) throws IOException {
    // Perfetto takes id 0 for the idle task, and wants thread ids to be unique among processes.
    String process = "\"pid\":" + (rank + 1);
    if (namedRanks.add(rank)) {
      event("M", "process_name", process, "\"args\":{\"name\":\"rank " + rank + "\"}");
      event("M", "process_sort_index", process, "\"args\":{\"sort_index\":" + rank + "}");
    }
    Track track = new Track(rank, kind, row);
    boolean isNew = !threadIds.containsKey(track);
    int id = threadIds.computeIfAbsent(track, _ -> trace.ranks() + 1 + threadIds.size());
    String thread = process + ",\"tid\":" + id;
    if (isNew) {
      String name = row == 0 ? kind : kind + " " + (row + 1);
      event("M", "thread_name", thread, "\"args\":{\"name\":" + quote(name) + "}");
    }
    return thread + ",\"ts\":" + micros(nanos);
  }

  private void event(String phase, String name, String... fields) throws IOException {
    out.write(separator + "{\"ph\":\"" + phase + "\",\"name\":" + quote(name) + ",");
    out.write(String.join(",", fields) + "}");
    separator = ",\n";
  }

  private static String micros(long nanos) {
    return BigDecimal.valueOf(nanos, 3).toPlainString();
  }
}
