package dev.tutti.cli.training;

import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.Communicator.ANY_TAG;

import dev.tutti.Blocks;
import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.RequestSet;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.exact.Exact;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.grid.Topology;
import dev.tutti.index.IndexMap;
import dev.tutti.partition.Partition;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes every kind of call, so that the ranks' start-up cache holds the classes and the linked call
 * sites that a program's first calls would otherwise wait for.
 */
public final class TrainingRank {
  /** Enough for the algorithms that two ranks never take. */
  public static final int RANKS = 4;

  private static final List<Integer> BLOCK_LENGTHS = List.of(1, 16, 1 << 13);

  private sealed interface Note {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Sample(
      int rank, ElementType type, double[] values, Map<String, Long> counts, Optional<Note> next)
      implements Note {}

  private TrainingRank() {}

  static void main() {
    Tutti.run(world -> {
      try (Communicator pair = world.split(world.rank() / 2);
          Communicator all = world.duplicate()) {
        for (Communicator comm : List.of(pair, all)) {
          onSpans(comm);
          onValues(comm);
          onRecords(comm);
          onGrid(comm);
        }
      }
      world.printOnce("%d ranks in %.3f s".formatted(world.size(), world.time()));
    });
  }

  private static void onSpans(Communicator comm) {
    for (ElementType type : ElementType.values()) {
      if (!Op.SUM.supports(type) || !Op.MIN.supports(type)) {
        continue; // The calls below are for real numbers.
      }
      for (int block : BLOCK_LENGTHS) {
        long length = (long) block * comm.size();
        Span shared = comm.allocate(type, length);
        for (Span data :
            List.of(
                Span.zeros(type, length),
                shared,
                Span.zeros(type, 2 * length).strided(length, 1, 2))) {
          messages(comm, data, data.copy());
          collectives(comm, data, data.copy(), block);
          indexed(comm, data);
        }
        comm.free(shared);
      }
    }
  }

  private static void messages(Communicator comm, Span out, Span in) {
    int other = comm.rank() ^ 1;
    comm.sendReceive(in, other, 0, out, other, 0);
    Request sending = comm.sendAsync(out, other, 1);
    comm.probe(ANY_SOURCE, 1);
    var _ = comm.tryProbe(other, ANY_TAG);
    List<Request> requests = List.of(sending, comm.receiveAsync(in, ANY_SOURCE, 1));
    var _ = Request.testAll(requests);
    var _ = Request.awaitAny(requests);
    Request.awaitAll(requests);
    RequestSet<Integer> set = new RequestSet<>();
    set.add(0, comm.sendSynchronousAsync(out, other, 3));
    set.add(1, comm.receiveAsync(other, 3));
    while (!set.isEmpty()) {
      var _ = set.awaitSome();
    }
    try (PersistentRequest send = comm.prepareSend(out, other, 2)) {
      send.start();
      var _ = comm.receive(other, 2);
      send.await();
    }
  }

  private static void collectives(Communicator comm, Span all, Span other, int block) {
    Span own = other.slice(0, block);
    int[] counts = new int[comm.size()];
    Arrays.fill(counts, block);
    Blocks blocks = Blocks.of(all, counts);
    comm.barrier();
    comm.broadcast(all, 0);
    comm.gather(own, all, 0);
    comm.gatherv(own, blocks, 0);
    comm.scatter(all, own, 0);
    comm.scatterv(blocks, own, 0);
    comm.allgather(own, all);
    comm.alltoall(all, other);
    var _ = comm.allgatherv(own);
    var _ = comm.alltoallv(blocks);
    comm.reduce(all, Op.MIN, 0);
    comm.allreduce(all, Op.SUM);
    comm.allreduceAsync(all, other, Op.MAX).await();
    comm.scan(all, Op.SUM);
    comm.exclusiveScan(all, Op.SUM);
    comm.reduceScatter(all, own, Op.SUM);
  }

  private static void indexed(Communicator comm, Span entries) {
    Partition partition = Partition.balanced(entries.length() * comm.size(), comm.size());
    IndexMap map = IndexMap.of(comm, partition, Span.of(new long[] {0, entries.length()}));
    Span slots = map.gather(entries);
    map.accumulate(slots, entries, Op.SUM);
    map.gatherAsync(entries, slots).await();
  }

  private static void onValues(Communicator comm) {
    var _ = comm.reduce(comm.allreduce(1.0, Op.SUM), Op.SUM, 0);
    var _ = comm.allreduce(comm.broadcast(1L, 0), Op.ofLongs("sum", Long::sum));
    var _ = comm.allreduce(true, Op.LOGICAL_AND);
    var _ = comm.maxWithLocation(1, comm.rank());
    var _ = comm.gatherStrings(comm.broadcastString("text", 0), 0);
    var _ = comm.allgatherStrings("text");
    Span values = Span.of(new double[4096]);
    var _ = Exact.sum(comm, values) + Exact.dot(comm, values, values);
  }

  private static void onRecords(Communicator comm) {
    Codec<Note> codec = Codec.of(Note.class);
    Note note =
        new Sample(
            comm.rank(), ElementType.INT, new double[256], Map.of("a", 1L), Optional.empty());
    List<Note> notes = comm.alltoallValues(Collections.nCopies(comm.size(), note), codec);
    var _ = comm.allreduceValues(comm.scatterValues(notes, codec, 0), codec, (left, _) -> left);
    var _ = comm.reduceValues(notes, Codec.listOf(codec), (left, _) -> left, 0);
  }

  private static void onGrid(Communicator comm) {
    Grid grid = Grid.of(comm, Topology.of(comm.size() / 2, 2).periodic(0, 1));
    long[] interior = {8, 8};
    for (Halo halo : List.of(Halo.faces(grid, interior, 1), Halo.withCorners(grid, interior, 1))) {
      Span field = Span.zeros(ElementType.DOUBLE, halo.length());
      halo.exchange(field);
      halo.exchangeAsync(field).await();
    }
  }
}
