package dev.tutti.simulator.trace;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Writes a trace as model.js reads it: rows of numbers, and each text only once. */
final class PageData {
  private final Writer out;
  private final Map<String, Integer> texts = new LinkedHashMap<>();

  private PageData(Writer out) {
    this.out = out;
  }

  static void write(Trace trace, Writer out) throws IOException {
    PageData data = new PageData(out);
    out.write("{\"ranks\":" + trace.ranks() + ",\"isTruncated\":" + trace.isTruncated());
    out.write(",\"failure\":" + trace.failure().map(PageData::failure).orElse("null"));
    out.write(",\n\"calls\":[");
    data.calls(trace.calls());
    out.write("],\n\"regions\":[");
    data.calls(trace.regions().stream().map(Trace.Region::asCall).toList());
    out.write("],\n\"messages\":[");
    data.messages(trace.messages());
    out.write("],\n\"texts\":");
    out.write(data.texts.keySet().stream().map(Json::quote).collect(joining(",\n", "[", "]}")));
  }

  private static String failure(Trace.Failure failure) {
    return "{\"title\":%s,\"description\":%s,\"ranks\":%s,\"story\":%s,\"token\":%s,\"firstCause\":%s}"
        .formatted(
            Json.quote(failure.title()),
            Json.quote(failure.description()),
            failure.ranks(),
            Json.quote(String.join("\n", failure.story())),
            Json.quote(failure.token()),
            failure.firstCause());
  }

  private void calls(List<Trace.Call> calls) throws IOException {
    int[] rows = Rows.of(calls);
    for (int i = 0; i < rows.length; i++) {
      Trace.Call call = calls.get(i);
      row(
          i,
          call.rank(),
          rows[i],
          indexOf(call.name()),
          indexOf(call.text()),
          indexOf(call.sourceLine()),
          call.peer(),
          call.startNanos(),
          call.endNanos(),
          call.isAsync() ? 1 : 0,
          call.isComplete() ? 1 : 0,
          call.isFailed() ? 1 : 0);
    }
  }

  private void messages(List<Trace.Message> messages) throws IOException {
    for (int i = 0; i < messages.size(); i++) {
      Trace.Message message = messages.get(i);
      row(
          i,
          message.source(),
          message.destination(),
          message.sentNanos(),
          message.receivedNanos(),
          message.bytes(),
          indexOf(Long.toString(message.tag())), // JavaScript would round a large tag.
          message.isInternal() ? 1 : 0);
    }
  }

  private void row(int index, long... fields) throws IOException {
    out.write(index == 0 ? "" : ",\n");
    out.write(LongStream.of(fields).mapToObj(Long::toString).collect(joining(",", "[", "]")));
  }

  private int indexOf(String text) {
    return texts.computeIfAbsent(text, _ -> texts.size());
  }
}
