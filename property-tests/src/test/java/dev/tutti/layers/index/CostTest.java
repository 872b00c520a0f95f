package dev.tutti.layers.index;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.index.Exchange;
import dev.tutti.index.IndexMap;
import dev.tutti.layers.index.ModelMap.Entry;
import dev.tutti.layers.index.Traffic.Message;
import dev.tutti.simulator.Simulator;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** What operations send and allocate. */
class CostTest {
  @Property(tries = 150, seed = "1", edgeCases = EdgeCasesMode.NONE)
  void onlyPeersWithDataGetAMessageAndRepeatsCrossOnceWhereTheResultAllows(
      @ForAll("maps") ModelMap model) {
    int ranks = model.ranks();
    Simulator.run(
        ranks,
        comm -> {
          int me = comm.rank();
          Traffic traffic = new Traffic();
          IndexMap map = model.byOwner(traffic.watching(comm));
          Span v = Span.zeros(ElementType.DOUBLE, map.entryCount());
          Span w = Span.zeros(ElementType.DOUBLE, map.slotCount());
          Span intV = Span.zeros(ElementType.INT, map.entryCount());
          Span intW = Span.zeros(ElementType.INT, map.slotCount());
          List<Message> combined =
              messages(ranks, me, peer -> named(model, me, peer).distinct().count());

          assertThat(traffic.during(() -> map.gather(v, w)))
              .isEqualTo(messages(ranks, me, peer -> named(model, peer, me).distinct().count()));
          assertThat(traffic.during(() -> map.scatterReduce(intW, intV, Op.SUM)))
              .isEqualTo(combined);
          assertThat(traffic.during(() -> map.accumulate(w, v, Op.MAX))).isEqualTo(combined);
          assertThat(traffic.during(() -> map.scatterReduce(w, v, Op.SUM)))
              .isEqualTo(messages(ranks, me, peer -> named(model, me, peer).count()));
        });
  }

  @Test
  void aLocalMapSendsNothing() {
    Simulator.run(
        3,
        comm -> {
          Traffic traffic = new Traffic();
          int me = comm.rank();
          IndexMap map =
              IndexMap.of(
                  traffic.watching(comm),
                  2,
                  Span.of(new int[] {me, me, me}),
                  Span.of(new int[] {1, 0, 1}));
          int[] slots = new int[3];
          assertThat(map.communicates()).isFalse();
          assertThat(traffic.during(() -> map.gather(Span.of(new int[] {me, 9}), Span.of(slots))))
              .isEmpty();
          assertThat(slots).containsExactly(9, me, 9);
        });
  }

  @Test
  void anExchangeSkipsEmptyBlocks() {
    Simulator.run(
        4,
        comm -> {
          long[] counts = new long[4];
          counts[comm.rank()] = 1;
          counts[(comm.rank() + 1) % 4] = 2;
          Traffic traffic = new Traffic();
          Exchange exchange = Exchange.of(traffic.watching(comm), counts);
          assertThat(traffic.during(() -> exchange.run(Span.of(new int[3]), Span.of(new int[3]))))
              .containsExactly(new Message((comm.rank() + 1) % 4, 2));
        });
  }

  @Test
  void blockingCallsAllocateNothingInSteadyState() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Tutti.run(comm -> {
      int[] indices = new Random(1).ints(50, 0, 20).toArray();
      IndexMap map = IndexMap.of(comm, 20, Span.of(new int[50]), Span.of(indices));
      Exchange exchange = Exchange.of(comm, 20);
      Span[] v = {Span.of(new double[20]), comm.allocateInts(60)};
      Span[] w = {Span.of(new double[50]), comm.allocateInts(150)};
      Span copy = Span.of(new double[20]);
      // The JVM itself allocates now and then, as it links and compiles.
      long least = Long.MAX_VALUE;
      for (int round = 0; round < 20; round++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 100; i++) {
          map.gather(v[i % 2], w[i % 2]);
          map.scatterReduce(w[i % 2], v[i % 2], Op.SUM);
          map.accumulate(w[i % 2], v[i % 2], Op.MIN);
          exchange.transposed().run(v[0], copy);
        }
        least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
      }
      assertThat(least).isZero();
    });
  }

  @Provide
  Arbitrary<ModelMap> maps() {
    return ModelMap.upTo(12);
  }

  private static Stream<Entry> named(ModelMap model, int asker, int owner) {
    return model.slots().get(asker).stream().filter(entry -> entry.owner() == owner);
  }

  private static List<Message> messages(int ranks, int me, IntToLongFunction elementsByPeer) {
    return IntStream.range(0, ranks)
        .mapToObj(peer -> new Message(peer, elementsByPeer.applyAsLong(peer)))
        .filter(message -> message.destination() != me && message.elements() > 0)
        .toList();
  }
}
