package dev.tutti.diagnostics.journal;

import dev.tutti.ElementType;
import dev.tutti.Status;
import dev.tutti.TransportInfo;
import dev.tutti.engine.call.CallType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** The fields of each kind of record, in both directions. */
final class Entries {
  private static final int JOB = 1;
  private static final int ENDED = 2;
  private static final int RANK = 3;
  private static final int CALLED = 4;
  private static final int DELIVERED = 5;
  private static final int RETURNED = 6;
  private static final int REPEATED = 7;
  private static final int STEPPED = 8;
  private static final int FAILED = 9;
  private static final int SWITCHED = 10;

  static final int MOST_RANKS = 1 << 20;
  private static final int MOST_SHAPES = 2;

  private Entries() {}

  static void write(Entry entry, FrameOutput out) throws IOException {
    switch (entry) {
      case Entry.Job job -> {
        fields(out, JOB, job.id(), job.ranks());
        out.text(job.release());
      }
      case Entry.Ended ended -> {
        fields(out, ENDED, ended.status());
        out.numbers(ended.fileBytes());
      }
      case Entry.Rank rank -> {
        fields(out, RANK, rank.jobId(), rank.rank(), rank.epochNanos());
        out.text(rank.host());
        out.text(rank.transport().name());
        out.text(rank.transport().vendor());
        out.text(rank.transport().version());
      }
      case Entry.Called called -> {
        fields(out, CALLED, called.nanos());
        write(called.summary(), out);
        out.text(called.note());
        out.text(called.sourceLine());
      }
      case Entry.Delivered(long call, boolean isComplete, Status status) -> {
        fields(out, DELIVERED, call, isComplete ? 1 : 0);
        fields(out, status.source(), status.tag(), Elements.code(status.type()), status.count());
      }
      case Entry.Returned(long nanos, List<Long> answer, Optional<Thrown> thrown) -> {
        fields(out, RETURNED, nanos);
        out.numbers(answer);
        out.number(thrown.map(Thrown::code).orElse(0));
        if (thrown.isPresent()) {
          out.text(thrown.get().message());
          out.text(thrown.get().cause());
        }
      }
      case Entry.Repeated repeated -> fields(out, REPEATED, repeated.nanos(), repeated.count());
      case Entry.Stepped s ->
          fields(out, STEPPED, s.nanos(), s.step().code, s.run(), s.index(), s.peer(), s.tag());
      case Entry.Switched(long call) -> fields(out, SWITCHED, call);
      case Entry.Failed failed -> {
        fields(out, FAILED, failed.nanos());
        out.text(failed.report());
      }
    }
  }

  static Entry read(FrameInput in) {
    return switch ((int) in.number("a record's kind", JOB, SWITCHED)) {
      case JOB ->
          new Entry.Job(in.number(), (int) in.number("the rank count", 1, MOST_RANKS), in.text());
      case ENDED -> new Entry.Ended(in.integer("the status"), in.numbers());
      case RANK ->
          new Entry.Rank(
              in.number(),
              in.integer("the rank"),
              time(in),
              in.text(),
              new TransportInfo(in.text(), in.text(), in.text()));
      case CALLED -> new Entry.Called(time(in), summary(in), in.text(), in.text());
      case DELIVERED -> new Entry.Delivered(in.number(), flag(in), status(in));
      case RETURNED -> new Entry.Returned(time(in), in.numbers(), thrown(in));
      case REPEATED -> new Entry.Repeated(time(in), in.number("a count", 1, Long.MAX_VALUE));
      case STEPPED ->
          new Entry.Stepped(
              time(in),
              coded(in, "step", Entry.Step.values(), step -> step.code),
              in.number(),
              in.number("an index", 0, Long.MAX_VALUE),
              in.integer("a peer"),
              in.number());
      case SWITCHED -> new Entry.Switched(in.number("a call", 0, Long.MAX_VALUE));
      default -> new Entry.Failed(time(in), in.text());
    };
  }

  private static void write(CallSummary call, FrameOutput out) throws IOException {
    fields(out, call.method().code, call.isAsync() ? 1 : 0, call.subject());
    out.numbers(call.numbers());
    out.text(call.op());
    out.number(call.shapes().size());
    for (Shape shape : call.shapes()) {
      out.number(Elements.code(shape.type()));
      out.numbers(shape.counts());
    }
  }

  private static CallSummary summary(FrameInput in) {
    CallType method = coded(in, "method", CallType.values(), each -> each.code);
    boolean isAsync = flag(in);
    long subject = in.number();
    List<Long> numbers = in.numbers();
    if (method.isOnRequests() && in.version == 1) {
      numbers =
          Arrays.stream(CallSummary.requests(numbers.stream().mapToLong(n -> n).toArray()))
              .boxed()
              .toList();
    }
    if (method.isOnRequests()
        ? !CallSummary.isCountOfRequests(numbers.size())
        : numbers.size() != CallSummary.parameters(method).size()) {
      throw in.corrupted("a call of " + method + " has " + numbers.size() + " numbers");
    }
    String op = in.text();
    List<Shape> shapes = new ArrayList<>();
    for (long left = in.number("a call's number of spans", 0, MOST_SHAPES); left > 0; left--) {
      shapes.add(new Shape(Elements.readType(in), in.numbers()));
    }
    return new CallSummary(method, isAsync, subject, numbers, op, shapes);
  }

  private static Status status(FrameInput in) {
    int source = in.integer("a source");
    int tag = in.integer("a tag");
    ElementType type = Elements.readType(in);
    if (type == null) {
      throw in.corrupted("a status has no element type");
    }
    return new Status(source, tag, type, in.number("a count", 0, Long.MAX_VALUE / Long.BYTES));
  }

  private static Optional<Thrown> thrown(FrameInput in) {
    int code = (int) in.number("an exception's code", 0, Thrown.LAST_CODE);
    return code == 0 ? Optional.empty() : Optional.of(new Thrown(code, in.text(), in.text()));
  }

  private static <T> T coded(FrameInput in, String what, T[] values, ToIntFunction<T> codes) {
    long code = in.number();
    for (T value : values) {
      if (codes.applyAsInt(value) == code) {
        return value;
      }
    }
    throw in.corrupted("no " + what + " has the code " + code);
  }

  private static long time(FrameInput in) {
    return in.number("a time", 0, Long.MAX_VALUE);
  }

  private static boolean flag(FrameInput in) {
    return in.number("a flag", 0, 1) == 1;
  }

  private static void fields(FrameOutput out, long... numbers) throws IOException {
    for (long number : numbers) {
      out.number(number);
    }
  }
}
