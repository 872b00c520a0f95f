package dev.tutti.engine.plan;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.PointToPoint;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.memory.Workspaces;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The checked arguments of one collective call on one rank. */
public final class Collective {
  public final int rank;
  public final int size;
  public final Operand input = new Operand();
  public final Operand output = new Operand();

  private CallType kind = CallType.BARRIER;
  private int root = PointToPoint.NO_RANK;
  private @Nullable Op op;

  /** Holds the calls of one rank of a communicator, one after another. */
  public Collective(int rank, int size) {
    this.rank = rank;
    this.size = size;
  }

  /** Begins the description of a call, with no operands yet. */
  public void reset(CallType kind, int root, @Nullable Op op) {
    this.kind = kind;
    this.root = root;
    this.op = op;
    input.set(Workspaces.NO_SPAN);
    output.set(Workspaces.NO_SPAN);
  }

  /** Which collective this is. */
  public CallType kind() {
    return kind;
  }

  /** The root, or {@code NO_RANK}. */
  public int root() {
    return root;
  }

  /** The op, if this is a reduction. */
  public @Nullable Op op() {
    return op;
  }

  /** The elements' type. */
  public ElementType type() {
    return mainOperand().span().type();
  }

  /** The type of a reduction's partial results, which differs only for halves. */
  public ElementType partialType() {
    return op == null ? type() : op.partialType(type());
  }

  /**
   * The length of the data, or of its longest block. All ranks know it, except in a gatherv,
   * scatterv or alltoallv.
   */
  public long extent() {
    return ((kind.layout == CallType.Layout.TO_BLOCKS && kind.isUneven && !kind.isRooted)
                || !input.isPresent()
            ? output
            : input)
        .extent();
  }

  /** The operand whose memory space the work is done in. */
  public Operand mainOperand() {
    return output.isPresent() ? output : input;
  }

  public Op reduction() {
    return Objects.requireNonNull(op);
  }

  /** The number of elements that must stay together. */
  public int width() {
    return op == null ? 1 : op.width();
  }

  /** The elements of as many whole items as fit in so many bytes, but of at least one. */
  public long wholeItems(long bytes) {
    return Math.max(1, bytes / ((long) partialType().bytes() * width())) * width();
  }

  /** The rank that is {@code distance} places after another, round the ring. */
  public int after(int from, int distance) {
    return Math.floorMod(from + distance, size);
  }

  /** Where a rank's piece starts, when the window of the whole data is cut into one per rank. */
  public long pieceAt(int owner) {
    return pieceAt(owner, size);
  }

  /** Where a piece starts, when that window is cut into so many. */
  public long pieceAt(int piece, int pieces) {
    long items = mainOperand().count() / width();
    return input.at() + (items / pieces * piece + Math.min(piece, items % pieces)) * width();
  }

  public long pieceCount(int owner) {
    return pieceAt(owner + 1) - pieceAt(owner);
  }

  /** Where the part of the input that a rank is to reduce starts: its block, or else its piece. */
  public long shareAt(int owner) {
    return hasInputBlocks() ? input.at(owner) : pieceAt(owner);
  }

  public long shareCount(int owner) {
    return hasInputBlocks() ? input.count(owner) : pieceCount(owner);
  }

  public boolean hasInputBlocks() {
    return kind.layout == CallType.Layout.FROM_BLOCKS;
  }
}
