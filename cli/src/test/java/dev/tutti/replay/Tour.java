package dev.tutti.replay;

import static dev.tutti.PointToPoint.ANY_SOURCE;
import static dev.tutti.PointToPoint.ANY_TAG;
import static dev.tutti.PointToPoint.NO_RANK;

import dev.tutti.Blocks;
import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.Tutti;
import dev.tutti.TuttiException;
import dev.tutti.exact.Exact;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.index.IndexMap;
import dev.tutti.spi.Routine;
import dev.tutti.testing.memory.OpaqueSpace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A program of three ranks that makes every kind of call, and lists all that it learns. The journal
 * in {@code journals/v1} is a run of it, so its calls must never change.
 */
public final class Tour {
  static final int RANKS = 3;

  private final List<String> seen = new ArrayList<>();
  private final Communicator comm;
  private final int rank;
  private final int next;
  private final int previous;

  private Tour(Communicator comm) {
    this.comm = comm;
    rank = comm.rank();
    next = (rank + 1) % RANKS;
    previous = (rank + RANKS - 1) % RANKS;
  }

  public static void main(String[] args) {
    run(Tutti::open).forEach(System.out::println);
  }

  static List<String> run(Supplier<Communicator> open) {
    Tour tour = new Tour(open.get());
    tour.see(tour.comm.transport().name(), tour.comm.hostName(), tour.comm.time());
    tour.messages();
    tour.requests();
    tour.collectives();
    tour.layers();
    tour.routines();
    tour.errors();
    tour.comm.close();
    tour.caught(tour.comm::barrier);
    try (Communicator again = open.get()) {
      again.declareCompute(Duration.ofMillis(1));
      tour.see(again.allreduce(0.5f * again.rank(), Op.SUM), again.time());
    }
    return tour.seen;
  }

  private void messages() {
    if (rank == 0) {
      short[] room = {-1, -1, -1};
      see(comm.probe(ANY_SOURCE, ANY_TAG));
      see(comm.receive(Span.of(room), ANY_SOURCE, ANY_TAG), Span.of(room));
      int polls = 0;
      Optional<Status> found = comm.tryProbe(ANY_SOURCE, ANY_TAG);
      for (; found.isEmpty(); polls++) {
        found = comm.tryProbe(ANY_SOURCE, ANY_TAG);
      }
      see(polls, found, comm.receive(ANY_SOURCE, ANY_TAG).data());
    } else {
      comm.send(Span.of(new short[] {(short) rank, 300}), 0, 10 + rank);
    }
    comm.barrier();
    for (int i = 0; i < 3; i++) {
      see(comm.tryProbe(next, 99));
    }
    Span column = new OpaqueSpace().allocate(ElementType.LONG, 6).strided(2, 1, 3);
    see(comm.sendReceive(Span.of(new long[] {rank, -5}), next, 1, column, previous, 1), column);
    see(comm.receive(column, NO_RANK, 0));
    if (rank == 1) {
      comm.sendValue("grüß 🎻", Codec.STRING, 2, 3);
    } else if (rank == 2) {
      see(comm.receiveValue(Codec.STRING, 1, 3));
    }
  }

  private void requests() {
    Span cells = comm.allocateInts(3);
    Request never = comm.receiveAsync(cells.slice(2, 1), ANY_SOURCE, 77);
    see(never.test(), never.cancel(), never.await());
    List<Request> all =
        List.of(
            comm.receiveAsync(cells.slice(0, 1), ANY_SOURCE, 4),
            comm.receiveAsync(cells.slice(1, 1), ANY_SOURCE, 4),
            comm.sendAsync(Span.of(new int[] {rank}), next, 4),
            comm.sendAsync(Span.of(new int[] {rank}), previous, 4));
    see(Request.testAny(all), Request.awaitAny(all), Request.testAll(all));
    Request.awaitAll(all);
    see(cells, all.get(0).await(), all.get(1).await(), Request.awaitAny(all));
    try (PersistentRequest out = comm.prepareSend(cells.slice(0, 1), next, 5);
        PersistentRequest in = comm.prepareReceive(cells.slice(1, 2), previous, 5)) {
      for (int round = 0; round < 2; round++) {
        cells.setInt(0, 10 * round + rank);
        in.start();
        out.start();
        int polls = 0;
        while (!in.test()) {
          polls++;
        }
        see(polls, in.await(), out.await(), cells);
      }
    }
    comm.free(cells);
    see(cells.memory().isAccessible());
  }

  private void collectives() {
    Span three = Span.of(new double[] {rank, Double.NaN, -0.0});
    Span some = Span.of(new byte[] {7, 8, 9}).slice(0, rank);
    Blocks uneven = Blocks.of(Span.of(new int[] {rank, 2, 3}), 1, 0, 2);
    Op ordered = Op.ofLongs("digits", (a, b) -> 10 * a + b);
    see(comm.broadcast(1.5 * rank, 2), comm.allgatherStrings("r" + rank));
    see(comm.gather(three, 1).orElse(some), comm.gatherv(some, 0).map(Blocks::span).orElse(some));
    see(comm.scatter(three, 1), comm.scatterv(uneven, 2));
    see(comm.alltoall(three), comm.alltoallv(uneven).span());
    see(comm.reduce(rank + 1L, ordered, 1), comm.scan(rank + 1L, ordered));
    see(comm.exclusiveScan(rank + 1, Op.PRODUCT), comm.maxWithLocation(-rank, rank));
    see(comm.reduceScatter(three, Op.MAX), comm.reduceScatterv(uneven, Op.SUM));
    Request.awaitAll(comm.allreduceAsync(three, Op.SUM), comm.barrierAsync());
    try (Communicator part = comm.split(rank % 2, -rank);
        Communicator twin = part.duplicate()) {
      int[] from = {-1};
      int other = twin.size() - 1 - twin.rank();
      twin.sendReceive(Span.of(new int[] {rank}), other, 6, Span.of(from), other, 6);
      see(three, twin.rank(), twin.size(), from[0]);
    }
  }

  private void layers() {
    Span array = Span.of(new float[] {-1, rank, rank + 0.5f, -1});
    Halo.faces(Grid.of(comm, RANKS), new long[] {2}, 1).exchange(array);
    see(array, Exact.sum(comm, Span.of(new double[] {1e100, rank, -1e100})));
    IndexMap map =
        IndexMap.of(comm, 3, Span.of(new int[] {next, 0, next}), Span.of(new long[] {2, 1, 0}));
    Span entries = Span.of(new int[] {rank, 10 + rank, 20 + rank});
    Span slots = map.gather(entries);
    map.accumulateAsync(slots, entries, Op.SUM).await();
    see(slots, entries);
  }

  /** A routine that calls another, and whose second stage depends on what has arrived. */
  private void routines() {
    long[] cells = {rank + 1, 0, 7};
    Span span = Span.of(cells);
    Routine swap =
        (steps, _) -> {
          steps.receive(span, 1, 1, previous, 1L << 40);
          steps.send(span, 0, 1, next, 1L << 40);
          steps.send(span, 0, 1, NO_RANK, 0);
          return false;
        };
    Routine whole =
        (steps, stage) -> {
          if (stage == 0) {
            steps.call(swap);
            steps.fence();
            steps.until(() -> cells[1] != 0);
            steps.reduce(Op.SUM, span, 0, span, 1, span, 0, 1);
          } else if (cells[1] > 1) {
            steps.fillWithIdentity(Op.PRODUCT, span, 1, 2);
          }
          return stage == 0;
        };
    PersistentRequest request = comm.openChannel().prepare("swap and add", whole);
    request.start();
    comm.barrier();
    request.await();
    see(span);
  }

  private void errors() {
    caught(() -> comm.send(Span.of(new int[1]), RANKS, 0));
    caught(() -> comm.allreduce(Span.of(new int[1]), null, Op.SUM));
    caught(() -> comm.abort(0));
    int[] fine = {0};
    Request first = comm.receiveAsync(Span.of(fine), previous, 8);
    Request tooShort = comm.receiveAsync(Span.of(new int[1]), previous, 9);
    comm.send(Span.of(new int[] {40 + rank}), next, 8);
    comm.send(Span.of(new int[2]), next, 9);
    caught(() -> Request.awaitAll(first, tooShort));
    see(first.await(), fine[0]);
    Routine refusing =
        (_, _) -> {
          throw new ArithmeticException("no plan");
        };
    PersistentRequest request = comm.openChannel().prepare("refusing", refusing);
    request.start();
    try {
      request.await();
    } catch (TuttiException e) {
      see(e.kind(), e.getCause());
    }
    comm.barrier();
  }

  private void caught(Runnable call) {
    try {
      call.run();
      see("no error");
    } catch (TuttiException e) {
      see(e.kind(), e.getMessage());
    }
  }

  private void see(Object... values) {
    seen.add("rank " + rank + ": " + Arrays.stream(values).map(Tour::text).toList());
  }

  static String text(Object value) {
    if (!(value instanceof Span span)) {
      return value.toString().codePoints().mapToObj(Tour::ascii).reduce("", String::concat);
    }
    return IntStream.range(0, (int) span.length()).mapToObj(i -> element(span, i)).toList() + "";
  }

  private static String ascii(int character) {
    return character < 128 ? Character.toString(character) : "<" + character + ">";
  }

  private static Object element(Span span, int index) {
    return switch (span.type()) {
      case BYTE -> span.getByte(index);
      case SHORT -> span.getShort(index);
      case INT -> span.getInt(index);
      case LONG -> span.getLong(index);
      case FLOAT, FLOAT16, BFLOAT16 -> span.getFloat(index);
      case DOUBLE -> span.getDouble(index);
      case BOOLEAN -> span.getBoolean(index);
      case CHAR -> (int) span.getChar(index);
      case COMPLEX_FLOAT, COMPLEX_DOUBLE -> text(span.slice(index, 1).parts());
    };
  }
}
