package dev.tutti.properties.collectives;

import static dev.tutti.properties.collectives.Reference.ALL;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.properties.support.GuardedSpan;
import dev.tutti.properties.support.OpaqueSpace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One rank's part in a case: it makes the call, and compares all its memory with the reference. */
final class CaseRun {
  private final Communicator comm;
  private final Case call;
  private final Reference model;
  private final OpaqueSpace opaque;
  private final SplittableRandom random;
  private final List<GuardedSpan> spans = new ArrayList<>();
  private final int rank;
  private final int root;
  private final Op op;
  private Request request;

  /** Starts the case, and completes it if it is a blocking one. */
  CaseRun(Communicator comm, Case call, OpaqueSpace opaque) {
    this.comm = comm;
    this.call = call;
    this.opaque = opaque;
    rank = comm.rank();
    root = call.root() % comm.size();
    op = call.op().inLibrary(call.type());
    model = new Reference(call, comm.size());
    random = new SplittableRandom(call.seed() ^ (31L * rank));
    switch (call.kind()) {
      case BROADCAST -> broadcast();
      case GATHER, GATHERV, ALLGATHER, ALLGATHERV -> gather();
      case SCATTER, SCATTERV, REDUCE_SCATTER, REDUCE_SCATTERV -> scatter();
      case ALLTOALL, ALLTOALLV -> alltoall();
      case REDUCE, ALLREDUCE, SCAN, EXCLUSIVE_SCAN -> reduce();
    }
  }

  /** Runs the cases, with the asynchronous ones overlapping and awaited in reverse. */
  static void runAll(Communicator comm, List<Case> calls) {
    OpaqueSpace opaque = new OpaqueSpace();
    List<CaseRun> runs = calls.stream().map(call -> new CaseRun(comm, call, opaque)).toList();
    runs.reversed().forEach(CaseRun::finish);
  }

  private void finish() {
    if (request != null) {
      request.await();
    }
    spans.forEach(span -> span.verify(call + " on rank " + rank + " of " + comm.size()));
  }

  private void broadcast() {
    long[] values = model.block(root, ALL);
    Span data = (rank == root ? holding(values) : expecting(values)).span();
    go(() -> comm.broadcast(data, root), () -> comm.broadcastAsync(data, root));
  }

  private void gather() {
    boolean receives = rank == root || call.kind().name().startsWith("ALL");
    long[] mine = model.block(rank, ALL);
    Blocks all = receives ? blocks(from -> model.block(from, ALL), false) : null;
    Span whole = receives ? all.span() : null;
    Span send;
    if (receives && call.inPlace()) {
      spans.getLast().put(all.offset(rank), mine);
      send = all.block(rank);
    } else {
      send = holding(mine).span();
    }
    switch (call.kind()) {
      case GATHER ->
          go(() -> comm.gather(send, whole, root), () -> comm.gatherAsync(send, whole, root));
      case GATHERV ->
          go(() -> comm.gatherv(send, all, root), () -> comm.gathervAsync(send, all, root));
      case ALLGATHER ->
          go(() -> comm.allgather(send, whole), () -> comm.allgatherAsync(send, whole));
      default -> go(() -> comm.allgatherv(send, all), () -> comm.allgathervAsync(send, all));
    }
  }

  private void scatter() {
    boolean reduces = call.kind().name().startsWith("REDUCE");
    boolean sends = reduces || rank == root;
    long[] mine = reduces ? model.fold(0, comm.size(), rank) : model.block(root, rank);
    Blocks all = sends ? blocks(to -> model.block(rank, to), true) : null;
    Span whole = sends ? all.span() : null;
    Span receive;
    if (sends && call.inPlace()) {
      spans.getLast().expect(all.offset(rank), mine);
      receive = all.block(rank);
    } else {
      receive = expecting(mine).span();
    }
    switch (call.kind()) {
      case SCATTER ->
          go(
              () -> comm.scatter(whole, receive, root),
              () -> comm.scatterAsync(whole, receive, root));
      case SCATTERV ->
          go(() -> comm.scatterv(all, receive, root), () -> comm.scattervAsync(all, receive, root));
      case REDUCE_SCATTER ->
          go(
              () -> comm.reduceScatter(whole, receive, op),
              () -> comm.reduceScatterAsync(whole, receive, op));
      default ->
          go(
              () -> comm.reduceScatterv(all, receive, op),
              () -> comm.reduceScattervAsync(all, receive, op));
    }
  }

  private void alltoall() {
    Blocks send = blocks(to -> model.block(rank, to), true);
    Blocks receive = blocks(from -> model.block(from, rank), false);
    if (call.kind().isUneven()) {
      go(() -> comm.alltoallv(send, receive), () -> comm.alltoallvAsync(send, receive));
    } else {
      go(
          () -> comm.alltoall(send.span(), receive.span()),
          () -> comm.alltoallAsync(send.span(), receive.span()));
    }
  }

  private void reduce() {
    int end =
        switch (call.kind()) {
          case SCAN -> rank + 1;
          case EXCLUSIVE_SCAN -> rank;
          default -> comm.size();
        };
    GuardedSpan input = holding(model.block(rank, ALL));
    GuardedSpan output = call.inPlace() ? input : guarded((int) input.span().length());
    if (call.kind() != Case.Kind.REDUCE || rank == root) {
      output.expect(0, model.fold(0, end, ALL));
    }
    Span send = input.span();
    Span receive = output.span();
    switch (call.kind()) {
      case REDUCE ->
          go(
              () -> comm.reduce(send, receive, op, root),
              () -> comm.reduceAsync(send, receive, op, root));
      case ALLREDUCE ->
          go(() -> comm.allreduce(send, receive, op), () -> comm.allreduceAsync(send, receive, op));
      case SCAN -> go(() -> comm.scan(send, receive, op), () -> comm.scanAsync(send, receive, op));
      default ->
          go(
              () -> comm.exclusiveScan(send, receive, op),
              () -> comm.exclusiveScanAsync(send, receive, op));
    }
  }

  private void go(Runnable blocking, Supplier<Request> async) {
    if (call.async()) {
      request = async.get();
    } else {
      blocking.run();
    }
  }

  /** A block per rank; uneven ones lie in any order, with gaps. */
  private Blocks blocks(IntFunction<long[]> valuesOf, boolean filled) {
    List<long[]> values = IntStream.range(0, comm.size()).mapToObj(valuesOf).toList();
    List<Integer> order = new ArrayList<>(IntStream.range(0, comm.size()).boxed().toList());
    if (call.kind().isUneven()) {
      Collections.shuffle(order, random);
    }
    int[] offsets = new int[comm.size()];
    int length = 0;
    for (int owner : order) {
      offsets[owner] = length + (call.kind().isUneven() ? random.nextInt(3) : 0);
      length = offsets[owner] + values.get(owner).length;
    }
    GuardedSpan span = guarded(length);
    for (int owner : order) {
      if (filled) {
        span.put(offsets[owner], values.get(owner));
      } else {
        span.expect(offsets[owner], values.get(owner));
      }
    }
    return Blocks.of(
        span.span(), values.stream().mapToInt(block -> block.length).toArray(), offsets);
  }

  private GuardedSpan holding(long[] values) {
    GuardedSpan span = guarded(values.length);
    span.put(0, values);
    return span;
  }

  private GuardedSpan expecting(long[] values) {
    GuardedSpan span = guarded(values.length);
    span.expect(0, values);
    return span;
  }

  private GuardedSpan guarded(int length) {
    spans.add(new GuardedSpan(comm, opaque, call.type(), length, random));
    return spans.getLast();
  }
}
