package dev.tutti.engine.plan;

import dev.tutti.Blocks;
import dev.tutti.PointToPoint;
import dev.tutti.engine.call.CallName;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.spi.Signature;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A snapshot of what the ranks of a collective must agree on. */
public final class CallSignature implements Signature {
  /** Counts by peer: one per block, or the same for the root or for everybody. */
  private record Counts(@Nullable Blocks blocks, long length, int root) {
    static Counts of(Operand operand, int root) {
      return new Counts(operand.uneven(), operand.span().length(), root);
    }

    long forPeer(int peer) {
      if (blocks != null) {
        return blocks.count(peer);
      }
      return root == PointToPoint.NO_RANK || root == peer ? length : 0;
    }
  }

  private final String text;
  private final @Nullable CallName name;
  private final boolean uneven;
  private final Counts sent;
  private final Counts expected;

  /** Records the call as it is described now. */
  public CallSignature(Collective call, @Nullable CallName name) {
    this.name = name;
    text = describe(call);
    uneven = call.kind().isUneven;
    sent = Counts.of(call.input, call.root());
    expected = Counts.of(call.output, call.root());
  }

  /** The parts of a call that are the same on all ranks. */
  public static String describe(Collective call) {
    CallType kind = call.kind();
    StringJoiner text = new StringJoiner(", ", kind + "(", ")");
    if (!kind.hasData) {
      return text.toString();
    }
    text.add(
        call.type() + (call.kind().isUneven ? "[]" : "[" + call.extent() + "]") + lengthUnit(kind));
    if (call.op() != null) {
      text.add(call.op() + (call.width() == 1 ? "" : " of width " + call.width()));
    }
    if (call.root() != PointToPoint.NO_RANK) {
      text.add("root " + call.root());
    }
    return text.toString();
  }

  private static String lengthUnit(CallType kind) {
    return switch (kind.layout) {
      case TO_BLOCKS, FROM_BLOCKS, BLOCKS_TO_BLOCKS -> kind.isUneven ? "" : " per rank";
      case NO_COLLECTIVE, EMPTY, ONE_SPAN, ALIKE -> "";
    };
  }

  @Override
  public String call() {
    return text;
  }

  @Override
  public String callAsNamed() {
    return CallName.describe(text, name);
  }

  @Override
  public boolean isUneven() {
    return uneven;
  }

  @Override
  public long sendsTo(int peer) {
    return sent.forPeer(peer);
  }

  @Override
  public long expectsFrom(int peer) {
    return expected.forPeer(peer);
  }
}
