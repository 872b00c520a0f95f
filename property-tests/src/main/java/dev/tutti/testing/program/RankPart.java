package dev.tutti.testing.program;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.testing.memory.Bits;
import dev.tutti.testing.memory.GuardedSpan;
import dev.tutti.testing.memory.OpaqueSpace;
import dev.tutti.testing.memory.SpanKind;
import dev.tutti.testing.model.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One rank's part in one step: its spans, its requests, and what it has found wrong. */
final class RankPart {
  /** A transport may keep smaller allocations to the rank. */
  private static final int SURELY_SHARED_BYTES = 20 << 10;

  private record Named(String name, GuardedSpan span) {}

  final Communicator comm;
  final int rank;

  /** For choices that the other ranks need not know. */
  final SplittableRandom random;

  final List<Request> requests = new ArrayList<>();

  private final StepData draw;
  private final OpaqueSpace opaque;
  private final Optional<Script.Allocator> onTrial;
  private final Consumer<String> faults;
  private final List<Named> spans = new ArrayList<>();
  private final List<Runnable> whenComplete = new ArrayList<>();

  RankPart(
      Communicator comm,
      StepData draw,
      OpaqueSpace opaque,
      Optional<Script.Allocator> onTrial,
      Consumer<String> faults) {
    this.comm = comm;
    this.draw = draw;
    this.opaque = opaque;
    this.onTrial = onTrial;
    this.faults = faults;
    rank = comm.rank();
    random = new SplittableRandom(draw.step.seed() ^ (31L * (rank + 1)));
  }

  /** Memory that nothing may change, unless it is told to expect that. */
  GuardedSpan span(String name, int length) {
    ElementType type = draw.step.type();
    if (onTrial.isPresent() && (!draw.step.has(Twist.MIXED_SPANS) || random.nextInt(3) > 0)) {
      Script.Allocator space = onTrial.get();
      GuardedSpan span = GuardedSpan.random(all -> space.allocate(type, all), type, length, random);
      spans.add(new Named(name, span));
    } else if (draw.step.has(Twist.ALLOCATED_SPANS)) {
      spans.add(new Named(name, GuardedSpan.plain(all -> shareable(type, all), type, length)));
    } else if (!draw.step.has(Twist.MIXED_SPANS)) {
      spans.add(new Named(name, GuardedSpan.plain(type, length)));
    } else if (spans.isEmpty()) {
      SpanKind kind = draw.spanKinds.get(rank);
      GuardedSpan span =
          GuardedSpan.random(all -> kind.allocate(comm, opaque, type, all), type, length, random);
      spans.add(new Named(name, span));
    } else {
      spans.add(new Named(name, GuardedSpan.random(comm, opaque, type, length, random)));
    }
    return spans.getLast().span;
  }

  private Span shareable(ElementType type, int length) {
    return comm.allocate(type, Math.max(length, SURELY_SHARED_BYTES / type.bytes()))
        .slice(0, length);
  }

  Span input(String name, Values values) {
    return changing(name, values, values);
  }

  Span output(String name, Values expected) {
    GuardedSpan span = span(name, expected.length());
    span.expect(0, expected.bits());
    return span.span();
  }

  Span changing(String name, Values before, Values after) {
    GuardedSpan span = span(name, before.length());
    span.put(0, before.bits());
    span.expect(0, after.bits());
    return span.span();
  }

  boolean blocks() {
    return !draw.step.has(Twist.ASYNC) || (draw.step.has(Twist.ODD_RANKS_BLOCK) && rank % 2 == 1);
  }

  /** Makes a call in the form that the step asks for. */
  void call(Runnable blocking, Supplier<Request> async) {
    if (blocks()) {
      blocking.run();
    } else {
      requests.add(async.get());
    }
  }

  void pend(Request request, Consumer<Status> then) {
    requests.add(request);
    whenComplete.add(() -> then.accept(request.await()));
  }

  void check(String what, Object actual, Object expected) {
    if (!actual.equals(expected)) {
      faults.accept("%s is %s, but should be %s".formatted(what, actual, expected));
    }
  }

  /** Checks the results, then overwrites the spans, which the library has given back. */
  void finish() {
    whenComplete.forEach(Runnable::run);
    checkMemory("");
    int parts = Bits.parts(draw.step.type());
    spans.forEach(named -> named.span.put(0, new long[(int) named.span.span().length() * parts]));
  }

  void checkMemory(String when) {
    for (Named named : spans) {
      named.span.mismatch().ifPresent(text -> faults.accept(named.name + when + ": " + text));
    }
  }
}
