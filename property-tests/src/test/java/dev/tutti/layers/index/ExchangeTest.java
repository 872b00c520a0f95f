package dev.tutti.layers.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.index.Exchange;
import dev.tutti.simulator.Simulator;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ExchangeTest {
  @Property(tries = 200, seed = "1", edgeCases = EdgeCasesMode.NONE)
  void asymmetricCountsGoForwardAndBack(
      @ForAll @IntRange(min = 1, max = 9) int ranks, @ForAll boolean strict, @ForAll long seed) {
    Simulator.of(ranks)
        .seed(strict ? 0 : seed)
        .run(comm -> {
          check(comm, seed);
        });
  }

  static void check(Communicator comm, long seed) {
    Random random = new Random(seed);
    int me = comm.rank();
    int width = random.nextInt(1, 4);
    long[][] counts = new long[comm.size()][];
    for (int rank = 0; rank < comm.size(); rank++) {
      counts[rank] =
          random.longs(comm.size(), -2, random.nextInt(6)).map(n -> Math.max(0, n)).toArray();
    }
    Exchange forward = Exchange.of(comm, counts[me]);
    Exchange back = forward.transposed();

    long sent = 0;
    long received = 0;
    for (int peer = 0; peer < comm.size(); peer++) {
      assertThat(new long[] {forward.sendCount(peer), back.receiveCount(peer)})
          .containsOnly(counts[me][peer]);
      assertThat(new long[] {forward.receiveCount(peer), back.sendCount(peer)})
          .containsOnly(counts[peer][me]);
      assertThat(new long[] {forward.sendOffset(peer), back.receiveOffset(peer)})
          .containsOnly(sent);
      assertThat(new long[] {forward.receiveOffset(peer), back.sendOffset(peer)})
          .containsOnly(received);
      sent += counts[me][peer];
      received += counts[peer][me];
    }
    assertThat(forward.sendCount()).isEqualTo(sent);
    assertThat(back.transposed().receiveCount()).isEqualTo(received);

    int[] send = ranks(comm).flatMap(peer -> block(me, peer, counts, width)).toArray();
    int[] arrived = new int[(int) received * width];
    forward.run(Span.of(send), Span.of(arrived));
    assertThat(arrived)
        .isEqualTo(ranks(comm).flatMap(peer -> block(peer, me, counts, width)).toArray());

    int[] returned = new int[send.length];
    back.runAsync(Span.of(arrived), Span.of(returned)).await();
    assertThat(returned).isEqualTo(send);
  }

  private static IntStream ranks(Communicator comm) {
    return IntStream.range(0, comm.size());
  }

  private static IntStream block(int from, int to, long[][] counts, int width) {
    return IntStream.range(0, (int) counts[from][to] * width)
        .map(i -> 10_000 * from + 100 * to + i);
  }
}
