package dev.tutti.diagnostics.intercept;

import dev.tutti.Blocks;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.diagnostics.journal.CallSummary;
import dev.tutti.diagnostics.journal.Shape;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Invocation;
import dev.tutti.spi.Routine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A call that the program makes now, in the terms of the journal. */
public final class JournalCall {
  public final CallType method;
  public final Thread thread = Thread.currentThread();
  public final CallOutcome own = new CallOutcome();

  /** The calls whose memory this one may give back. */
  public List<CallOutcome> subjects = List.of(own);

  /** The call whose data this one sends, if any. */
  public @Nullable CallOutcome started = own;

  public String note = "";

  private final long subject;
  private final List<Long> numbers;
  private final List<Shape> shapes = new ArrayList<>(2);
  private boolean isAsync;
  private String op = "";

  JournalCall(CallType method, long subject, long... numbers) {
    this.method = method;
    this.subject = subject;
    this.numbers = Arrays.stream(numbers).boxed().toList();
  }

  /** What a journal keeps of a call that communicates, made by this rank of a communicator. */
  static JournalCall of(Invocation call, long communicator, int rank) {
    CallType type = call.type;
    long source = CallSummary.source(call.source);
    long[] numbers =
        switch (type) {
          case SPLIT -> new long[] {call.color, call.key};
          case SUBSET ->
              new long[] {call.ranks == null ? 0 : call.ranks.length, Arrays.hashCode(call.ranks)};
          case SEND, PREPARE_SEND, SEND_SYNCHRONOUS -> new long[] {call.destination, call.sendTag};
          case RECEIVE, RECEIVE_NEW, PREPARE_RECEIVE, PROBE, TRY_PROBE ->
              new long[] {source, call.receiveTag};
          case SEND_RECEIVE -> new long[] {call.destination, call.sendTag, source, call.receiveTag};
          default -> type.isRooted ? new long[] {call.root} : new long[0];
        };
    JournalCall entry = new JournalCall(type, communicator, numbers);
    entry.own.allocates = type == CallType.RECEIVE_NEW;
    if (type.isSend() || type == CallType.SEND_RECEIVE) {
      entry.sends(call.send);
    }
    if (type == CallType.RECEIVE
        || type == CallType.PREPARE_RECEIVE
        || type == CallType.SEND_RECEIVE) {
      entry.own.takesMessage = true;
      entry.fills(call.receive);
    }
    if (type.isCollective() && type.hasData) {
      entry.addOperands(call, !type.isRooted || rank == call.root);
    }
    return entry;
  }

  /** What matters only at the root is left out elsewhere. */
  private void addOperands(Invocation call, boolean atRoot) {
    if (method.layout != CallType.Layout.ONE_SPAN) {
      boolean isFromRoot = method.layout == CallType.Layout.FROM_BLOCKS;
      sends(atRoot || !isFromRoot ? call.send : null);
      fills(atRoot || isFromRoot ? call.receive : null);
    } else if (atRoot) {
      sends(call.send);
    } else {
      fills(call.receive);
    }
    op = method.isReducing ? String.valueOf(call.op) : "";
  }

  private void sends(@Nullable Object data) {
    own.sent = describe(data);
  }

  private void fills(@Nullable Object data) {
    own.filled = describe(data);
  }

  JournalCall allocates(@Nullable ElementType type, long length) {
    shapes.add(new Shape(type, List.of(length)));
    return this;
  }

  JournalCall noting(@Nullable String note) {
    this.note = String.valueOf(note);
    return this;
  }

  /** Makes it the form that returns a request, through which the memory comes back. */
  JournalCall async() {
    isAsync = true;
    subjects = List.of();
    return this;
  }

  /** Makes it the declaration of a persistent request, which moves nothing yet. */
  JournalCall declaration(@Nullable Routine routine) {
    own.routine = routine;
    own.isPending = false;
    subjects = List.of();
    started = null;
    return this;
  }

  public List<Span> data() {
    return started == null ? List.of() : started.readable();
  }

  /** The job's exit status, if this is an abort that the engine will accept. */
  public OptionalInt abortStatus() {
    long status = method == CallType.ABORT ? numbers.getFirst() : 0;
    return status >= 1 && status <= 255 ? OptionalInt.of((int) status) : OptionalInt.empty();
  }

  public CallSummary summary() {
    return new CallSummary(method, isAsync, subject, numbers, op, shapes);
  }

  private List<Span> describe(@Nullable Object data) {
    List<Span> parts =
        switch (data) {
          case Span span -> List.of(span);
          case Blocks blocks -> IntStream.range(0, blocks.size()).mapToObj(blocks::block).toList();
          case null, default -> List.of();
        };
    ElementType type = parts.isEmpty() ? null : parts.getFirst().type();
    shapes.add(new Shape(type, parts.stream().map(Span::length).toList()));
    return parts;
  }
}
