package dev.tutti.engine.front;

import static dev.tutti.PointToPoint.NO_RANK;

import dev.tutti.Blocks;
import dev.tutti.Collectives;
import dev.tutti.Op;
import dev.tutti.Reductions;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.engine.call.CallType;
import org.jspecify.annotations.Nullable;

/** Describes each collective call on spans. */
interface CollectiveMethods extends Collectives, Reductions, CallSink {
  @Override
  default void barrier() {
    run(CallType.BARRIER, null, null, null, NO_RANK);
  }

  @Override
  default Request barrierAsync() {
    return start(CallType.BARRIER, null, null, null, NO_RANK);
  }

  @Override
  default void broadcast(Span data, int root) {
    run(CallType.BROADCAST, data, data, null, root);
  }

  @Override
  default Request broadcastAsync(Span data, int root) {
    return start(CallType.BROADCAST, data, data, null, root);
  }

  @Override
  default void gather(Span send, @Nullable Span receive, int root) {
    run(CallType.GATHER, send, receive, null, root);
  }

  @Override
  default Request gatherAsync(Span send, @Nullable Span receive, int root) {
    return start(CallType.GATHER, send, receive, null, root);
  }

  @Override
  default void gatherv(Span send, @Nullable Blocks receive, int root) {
    run(CallType.GATHERV, send, receive, null, root);
  }

  @Override
  default Request gathervAsync(Span send, @Nullable Blocks receive, int root) {
    return start(CallType.GATHERV, send, receive, null, root);
  }

  @Override
  default void scatter(@Nullable Span send, Span receive, int root) {
    run(CallType.SCATTER, send, receive, null, root);
  }

  @Override
  default Request scatterAsync(@Nullable Span send, Span receive, int root) {
    return start(CallType.SCATTER, send, receive, null, root);
  }

  @Override
  default void scatterv(@Nullable Blocks send, Span receive, int root) {
    run(CallType.SCATTERV, send, receive, null, root);
  }

  @Override
  default Request scattervAsync(@Nullable Blocks send, Span receive, int root) {
    return start(CallType.SCATTERV, send, receive, null, root);
  }

  @Override
  default void allgather(Span send, Span receive) {
    run(CallType.ALLGATHER, send, receive, null, NO_RANK);
  }

  @Override
  default Request allgatherAsync(Span send, Span receive) {
    return start(CallType.ALLGATHER, send, receive, null, NO_RANK);
  }

  @Override
  default void allgatherv(Span send, Blocks receive) {
    run(CallType.ALLGATHERV, send, receive, null, NO_RANK);
  }

  @Override
  default Request allgathervAsync(Span send, Blocks receive) {
    return start(CallType.ALLGATHERV, send, receive, null, NO_RANK);
  }

  @Override
  default void alltoall(Span send, Span receive) {
    run(CallType.ALLTOALL, send, receive, null, NO_RANK);
  }

  @Override
  default Request alltoallAsync(Span send, Span receive) {
    return start(CallType.ALLTOALL, send, receive, null, NO_RANK);
  }

  @Override
  default void alltoallv(Blocks send, Blocks receive) {
    run(CallType.ALLTOALLV, send, receive, null, NO_RANK);
  }

  @Override
  default Request alltoallvAsync(Blocks send, Blocks receive) {
    return start(CallType.ALLTOALLV, send, receive, null, NO_RANK);
  }

  @Override
  default void reduce(Span send, @Nullable Span receive, Op op, int root) {
    run(CallType.REDUCE, send, receive, op, root);
  }

  @Override
  default Request reduceAsync(Span send, @Nullable Span receive, Op op, int root) {
    return start(CallType.REDUCE, send, receive, op, root);
  }

  @Override
  default void allreduce(Span send, Span receive, Op op) {
    run(CallType.ALLREDUCE, send, receive, op, NO_RANK);
  }

  @Override
  default Request allreduceAsync(Span send, Span receive, Op op) {
    return start(CallType.ALLREDUCE, send, receive, op, NO_RANK);
  }

  @Override
  default void scan(Span send, Span receive, Op op) {
    run(CallType.SCAN, send, receive, op, NO_RANK);
  }

  @Override
  default Request scanAsync(Span send, Span receive, Op op) {
    return start(CallType.SCAN, send, receive, op, NO_RANK);
  }

  @Override
  default void exclusiveScan(Span send, Span receive, Op op) {
    run(CallType.EXCLUSIVE_SCAN, send, receive, op, NO_RANK);
  }

  @Override
  default Request exclusiveScanAsync(Span send, Span receive, Op op) {
    return start(CallType.EXCLUSIVE_SCAN, send, receive, op, NO_RANK);
  }

  @Override
  default void reduceScatter(Span send, Span receive, Op op) {
    run(CallType.REDUCE_SCATTER, send, receive, op, NO_RANK);
  }

  @Override
  default Request reduceScatterAsync(Span send, Span receive, Op op) {
    return start(CallType.REDUCE_SCATTER, send, receive, op, NO_RANK);
  }

  @Override
  default void reduceScatterv(Blocks send, Span receive, Op op) {
    run(CallType.REDUCE_SCATTERV, send, receive, op, NO_RANK);
  }

  @Override
  default Request reduceScattervAsync(Blocks send, Span receive, Op op) {
    return start(CallType.REDUCE_SCATTERV, send, receive, op, NO_RANK);
  }

  private void run(
      CallType type, @Nullable Object send, @Nullable Object receive, @Nullable Op op, int root) {
    collective(begin(type, false).collective(send, receive, op, root));
  }

  private Request start(
      CallType type, @Nullable Object send, @Nullable Object receive, @Nullable Op op, int root) {
    return request(begin(type, true).collective(send, receive, op, root));
  }
}
