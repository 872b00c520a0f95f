package dev.tutti.index;

import dev.tutti.Op;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Steps;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One call of a map or an exchange: checks its spans each time, and runs it on a channel. */
final class PlannedCall implements Routine {
  /** Lists the call's steps, for items of {@code width} elements. */
  interface Planner {
    void plan(Steps steps, Span from, Span to, int width, Op op);
  }

  /** How a call names one of its spans, and how many items that holds. */
  record Operand(String name, long items) {}

  /** Stands in for the op of a call that only moves: it suits every width. */
  static final Op NO_OP = Op.SUM;

  private static final Span NO_SPAN = Span.of(new byte[0]);

  private final Channel channel;
  private final String name;
  private final Operand source;
  private final Operand target;
  private final Planner planner;
  private final boolean reduces;

  // Blocking calls share one request, which finds their arguments here, so they allocate nothing.
  // An AtomicBoolean would go through a VarHandle, which is slow until it is compiled.
  private final AtomicInteger blocked = new AtomicInteger();
  private @Nullable PersistentRequest blocking;
  private Span from = NO_SPAN;
  private Span to = NO_SPAN;
  private int width;
  private Op op = NO_OP;

  static PlannedCall moving(
      Channel channel, String name, Operand source, Operand target, Planner planner) {
    return new PlannedCall(channel, name, source, target, planner, /* reduces= */ false);
  }

  static PlannedCall reducing(
      Channel channel, String name, Operand source, Operand target, Planner planner) {
    return new PlannedCall(channel, name, source, target, planner, /* reduces= */ true);
  }

  private PlannedCall(
      Channel channel,
      String name,
      Operand source,
      Operand target,
      Planner planner,
      boolean reduces) {
    this.channel = channel;
    this.name = name;
    this.source = source;
    this.target = target;
    this.planner = planner;
    this.reduces = reduces;
  }

  void run(Span from, Span to, Op op) {
    int width = check(from, to, op);
    if (!blocked.compareAndSet(0, 1)) {
      throw error(
          TuttiException.Kind.CONCURRENT_USE,
          "called while another thread or an op was inside it, but a collective takes one caller at a time");
    }
    try {
      this.from = from;
      this.to = to;
      this.width = width;
      this.op = op;
      if (blocking == null) {
        blocking = channel.prepare(name, this);
      }
      blocking.start();
      blocking.await();
    } finally {
      this.from = NO_SPAN;
      this.to = NO_SPAN;
      blocked.setRelease(0);
    }
  }

  /** Runs into a new span on the host. */
  Span runIntoNew(Span from, int width) {
    requireUsable(source, from);
    if (width < 1 || from.length() % width != 0 || from.length() / width != source.items()) {
      throw invalid(
          "%s is %s, not %d items of width %d"
              .formatted(source.name(), from, source.items(), width));
    }
    Span to = Span.zeros(from.type(), Math.multiplyExact(target.items(), width));
    run(from, to, NO_OP);
    return to;
  }

  Request start(Span from, Span to, Op op) {
    PlannedCall once = new PlannedCall(channel, name, source, target, planner, reduces);
    once.width = check(from, to, op);
    once.from = from;
    once.to = to;
    once.op = op;
    try (PersistentRequest request = channel.prepare(name, once)) {
      request.start();
      return request;
    }
  }

  TuttiException invalid(String problem) {
    return error(TuttiException.Kind.INVALID_ARGUMENT, problem);
  }

  @Override
  public List<Span> reads() {
    return List.of(from);
  }

  @Override
  public List<Span> writes() {
    return List.of(to);
  }

  @Override
  public boolean plan(Steps steps, long stage) {
    planner.plan(steps, from, to, width, op);
    return false;
  }

  /** Returns the width of an item. A rank without items moves nothing, so any width will do. */
  private int check(Span from, Span to, Op op) {
    requireUsable(source, from);
    requireUsable(target, to);
    if (op == null) {
      throw invalid("op is null");
    }
    if (from.type() != to.type() || (reduces && !op.supports(to.type()))) {
      String problem = from.type() != to.type() ? "the types differ" : op + " is not for this type";
      throw invalid(describe(from, to) + ", but " + problem);
    }
    long width =
        source.items() > 0
            ? from.length() / source.items()
            : target.items() > 0 ? to.length() / target.items() : op.width();
    if (width < 1
        || width > Integer.MAX_VALUE
        || from.length() != source.items() * width
        || to.length() / width != target.items()
        || to.length() % width != 0) {
      throw invalid(
          "%s, but they must hold %d and %d items of one width"
              .formatted(describe(from, to), source.items(), target.items()));
    }
    if (width % op.width() != 0) {
      throw invalid(
          "items of width %d are no multiple of %s's %d".formatted(width, op, op.width()));
    }
    if (to.memory().isReadOnly()) {
      throw invalid(target.name() + " is read-only");
    }
    if (from.overlaps(to)) {
      throw invalid(source.name() + " and " + target.name() + " overlap");
    }
    return (int) width;
  }

  private void requireUsable(Operand operand, @Nullable Span span) {
    if (span == null) {
      throw invalid(operand.name() + " is null");
    }
    if (!span.memory().isAccessible()) {
      throw invalid(operand.name() + " is freed, or belongs to another thread");
    }
  }

  private String describe(Span from, Span to) {
    return "%s is %s and %s is %s".formatted(source.name(), from, target.name(), to);
  }

  private TuttiException error(TuttiException.Kind kind, String problem) {
    return new TuttiException(kind, name + " on rank " + channel.rank() + ": " + problem);
  }
}
