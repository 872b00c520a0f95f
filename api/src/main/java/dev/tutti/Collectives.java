package dev.tutti;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The calls of a {@link Communicator} in which all ranks move data.
 *
 * <p>Every rank starts the same collectives in the same order. Only the barrier is sure to
 * synchronise. An argument that matters only at the root is ignored elsewhere, and may be null
 * there. What a rank sends must not overlap what it receives, except that a gather, allgather or
 * scatter may use the rank's own block in place. The forms that return their result allocate it in
 * host memory, and exchange whatever counts they need.
 *
 * <p>Only the library implements this interface, so it can gain methods.
 */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public interface Collectives extends Ranks {
  /** Returns once every rank has called it. */
  void barrier();

  /** Starts {@code barrier} with these arguments. */
  Request barrierAsync();

  /** Copies the root's elements into every other rank's span. */
  void broadcast(Span data, int root);

  /** Starts {@code broadcast} with these arguments. */
  Request broadcastAsync(Span data, int root);

  /** Returns the root's value. */
  int broadcast(int value, int root);

  /** Returns the root's value. */
  long broadcast(long value, int root);

  /** Returns the root's value. */
  float broadcast(float value, int root);

  /** Returns the root's value. */
  double broadcast(double value, int root);

  /** Returns a copy of the root's elements, whose type and length the others need not know. */
  default Span broadcastCopy(@Nullable Span data, int root) {
    TypeAndLength shape = TypeAndLength.NONE;
    if (Arguments.isAt(root, "broadcastCopy", this)) {
      shape = TypeAndLength.of(Arguments.present(data, "data", "broadcastCopy", root));
    }
    Span copy = shape.broadcast(this, root).zeros();
    if (rank() == root && data != null) {
      data.copyTo(copy);
    }
    broadcast(copy, root);
    return copy;
  }

  /** Puts the ranks' equally long spans side by side, in rank order, at the root. */
  void gather(Span send, @Nullable Span receive, int root);

  /** Starts {@code gather} with these arguments. */
  Request gatherAsync(Span send, @Nullable Span receive, int root);

  /** Returns the ranks' equally long spans side by side at the root, and nothing elsewhere. */
  default Optional<Span> gather(Span send, int root) {
    Arguments.toSend(send, "gather", this);
    Span all = rank() == root ? Span.zeros(send.type(), send.length() * size()) : null;
    gather(send, all, root);
    return Optional.ofNullable(all);
  }

  /** Puts each rank's span into that rank's block at the root. */
  void gatherv(Span send, @Nullable Blocks receive, int root);

  /** Starts {@code gatherv} with these arguments. */
  Request gathervAsync(Span send, @Nullable Blocks receive, int root);

  /** Returns the ranks' spans, of any lengths, at the root, and nothing elsewhere. */
  default Optional<Blocks> gatherv(Span send, int root) {
    Arguments.toSend(send, "gatherv", this);
    Arguments.isAt(root, "gatherv", this);
    Optional<Blocks> all =
        gather(Span.of(new long[] {send.length()}), root)
            .map(counts -> Blocks.zeros(send.type(), counts.toLongArray()));
    gatherv(send, all.orElse(null), root);
    return all;
  }

  /** Cuts the root's span into equal blocks, and gives each rank its own. */
  void scatter(@Nullable Span send, Span receive, int root);

  /** Starts {@code scatter} with these arguments. */
  Request scatterAsync(@Nullable Span send, Span receive, int root);

  /** Cuts the root's span into equal blocks, and returns this rank's. */
  default Span scatter(@Nullable Span send, int root) {
    TypeAndLength shape = TypeAndLength.NONE;
    if (Arguments.isAt(root, "scatter", this)) {
      Span all = Arguments.toSend(send, "scatter", this);
      shape = new TypeAndLength(all.type(), Arguments.blockLength(all, "scatter", this));
    }
    Span mine = shape.broadcast(this, root).zeros();
    scatter(send, mine, root);
    return mine;
  }

  /** Gives each rank its block of the root's. */
  void scatterv(@Nullable Blocks send, Span receive, int root);

  /** Starts {@code scatterv} with these arguments. */
  Request scattervAsync(@Nullable Blocks send, Span receive, int root);

  /** Returns this rank's block of the root's. */
  default Span scatterv(@Nullable Blocks send, int root) {
    Blocks all =
        Arguments.isAt(root, "scatterv", this)
            ? Arguments.onePerRank(send, "scatterv", this)
            : null;
    Span mine = TypeAndLength.scatter(this, all, root).zeros();
    scatterv(all, mine, root);
    return mine;
  }

  /** Puts the ranks' equally long spans side by side, in rank order, on every rank. */
  void allgather(Span send, Span receive);

  /** Starts {@code allgather} with these arguments. */
  Request allgatherAsync(Span send, Span receive);

  /** Returns the ranks' equally long spans side by side. */
  default Span allgather(Span send) {
    Arguments.toSend(send, "allgather", this);
    Span all = Span.zeros(send.type(), send.length() * size());
    allgather(send, all);
    return all;
  }

  /** Puts each rank's span into that rank's block, on every rank. */
  void allgatherv(Span send, Blocks receive);

  /** Starts {@code allgatherv} with these arguments. */
  Request allgathervAsync(Span send, Blocks receive);

  /** Returns the ranks' spans, of any lengths. */
  default Blocks allgatherv(Span send) {
    Arguments.toSend(send, "allgatherv", this);
    long[] counts = allgather(Span.of(new long[] {send.length()})).toLongArray();
    Blocks all = Blocks.zeros(send.type(), counts);
    allgatherv(send, all);
    return all;
  }

  /** Cuts both spans into equal blocks; block j of rank i becomes block i of rank j. */
  void alltoall(Span send, Span receive);

  /** Starts {@code alltoall} with these arguments. */
  Request alltoallAsync(Span send, Span receive);

  /** Sends an equal block to each rank, and returns the blocks that they sent here. */
  default Span alltoall(Span send) {
    Arguments.toSend(send, "alltoall", this);
    Span received = Span.zeros(send.type(), send.length());
    alltoall(send, received);
    return received;
  }

  /** Block j of rank i becomes block i of rank j, which must be as long. */
  void alltoallv(Blocks send, Blocks receive);

  /** Starts {@code alltoallv} with these arguments. */
  Request alltoallvAsync(Blocks send, Blocks receive);

  /** Sends each rank its block, and returns the blocks that they sent here. */
  default Blocks alltoallv(Blocks send) {
    Span counts = Span.of(Arguments.onePerRank(send, "alltoallv", this).counts());
    Blocks received = Blocks.zeros(send.span().type(), alltoall(counts).toLongArray());
    alltoallv(send, received);
    return received;
  }
}
