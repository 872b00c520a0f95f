package dev.tutti.properties.scenarios;

import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.Communicator.ANY_TAG;
import static dev.tutti.properties.scenarios.Ring.next;
import static dev.tutti.properties.scenarios.Ring.previous;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.spi.Routine;
import dev.tutti.testing.memory.OpaqueSpace;
import java.util.List;

/** What libraries build on: private channels, and routines that compose. */
public final class ChannelScenarios {
  private ChannelScenarios() {}

  public static void channelsMeetNeitherUsersNorEachOther(Communicator comm) {
    Request wildcard = comm.receiveAsync(Span.of(new long[1]), ANY_SOURCE, ANY_TAG);
    long[] first = {10 + comm.rank(), 0};
    long[] second = {20 + comm.rank(), 0};
    List<PersistentRequest> requests =
        List.of(
            comm.openChannel().prepare("first", shift(comm, first, -1)),
            comm.openChannel().prepare("second", shift(comm, second, -1)));
    (comm.rank() % 2 == 0 ? requests : requests.reversed()).forEach(PersistentRequest::start);
    Request.awaitAll(requests);
    assertThat(first[1]).isEqualTo(10 + previous(comm));
    assertThat(second[1]).isEqualTo(20 + previous(comm));
    assertThat(wildcard.cancel()).isTrue();
  }

  /**
   * Two calls run side by side, in a different order on each rank, with tags that differ only high
   * up.
   */
  public static void routinesComposeAndRestart(Communicator comm) {
    long[] a = {comm.rank(), 0};
    long[] b = {100L * comm.rank(), 0};
    long[] sum = new long[1];
    List<Routine> parts = List.of(shift(comm, a, 1L << 40), shift(comm, b, 1L << 41));
    Routine both =
        (steps, stage) -> {
          if (stage == 0) {
            (comm.rank() % 2 == 0 ? parts : parts.reversed()).forEach(steps::call);
          } else {
            steps.reduce(Op.SUM, Span.of(a), 1, Span.of(b), 1, Span.of(sum), 0, 1);
          }
          return stage == 0;
        };
    PersistentRequest request = comm.openChannel().prepare("both", both);
    for (int round = 0; round < 3; round++) {
      request.start();
      comm.barrier();
      request.await();
      assertThat(sum).containsExactly(101L * previous(comm) + round);
      a[0]++;
    }
  }

  public static void indexedStepsWorkInEverySpace(Communicator comm) {
    for (Span values :
        List.of(Span.of(new int[9]), new OpaqueSpace().allocate(ElementType.INT, 9))) {
      Span.of(new int[] {1, 2, 3, 0, 0, 0, 0, 0, 0}).copyTo(values);
      Span source = values.slice(0, 3);
      Span gathered = values.slice(3, 3);
      Span target = values.slice(6, 3);
      Routine routine =
          (steps, _) -> {
            steps.gather(source, Span.of(new int[] {2, 2, 0}), gathered, 0, 1);
            steps.scatter(source, 0, Span.of(new long[] {1, 2, 0}), target, 1);
            steps.scatterReduce(
                Op.ofInts("digits", (x, y) -> 10 * x + y),
                gathered,
                0,
                Span.of(new int[] {1, 2, 1}),
                target,
                1);
            return false;
          };
      PersistentRequest request = comm.openChannel().prepare("indexed", routine);
      request.start();
      request.await();
      assertThat(values.toIntArray()).containsExactly(1, 2, 3, 3, 3, 1, 3, 131, 23);
    }
  }

  /** Sends element 0 to the next rank's element 1. */
  private static Routine shift(Communicator comm, long[] pair, long tag) {
    return (steps, _) -> {
      steps.send(Span.of(pair), 0, 1, next(comm), tag);
      steps.receive(Span.of(pair), 1, 1, previous(comm), tag);
      return false;
    };
  }
}
