package dev.tutti.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.TuttiException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The views of a communicator that libraries make. */
class ViewsTest {
  @ParameterizedTest
  @CsvSource({"0, 4", "1, 4", "0, 100000", "1, 100000"})
  void bytesPassForIntsBothWays(int distance, int length) {
    int[] values = IntStream.range(0, length).toArray();
    Simulator.run(
        2,
        comm -> {
          int peer = (comm.rank() + distance) % 2;
          Span bytes = Span.zeros(ElementType.BYTE, 4L * length);
          comm.matchingBytes().sendReceive(Span.of(values), peer, 0, bytes, peer, 0);
          int[] back = new int[length + 1];
          Request request = comm.matchingBytes().receiveAsync(Span.of(back), peer, 0);
          comm.send(bytes, peer, 0);
          Status status = request.await();
          assertThat(status).isEqualTo(new Status(peer, 0, ElementType.INT, length));
          assertThat(back).startsWith(values).endsWith(0);
          return 0;
        });
  }

  @Test
  void otherTypesAndBrokenElementsAreStillRefused() {
    Simulator.run(
        1,
        comm -> {
          Communicator view = comm.matchingBytes();
          Span room = Span.of(new int[2]);
          assertThat(view.sendReceive(Span.of(new float[0]), 0, 0, room, 0, 0).count()).isZero();
          assertThat(kindOf(view, Span.of(new float[1]), room))
              .isEqualTo(TuttiException.Kind.TYPE_MISMATCH);
          assertThat(kindOf(view, Span.of(new byte[5]), room))
              .isEqualTo(TuttiException.Kind.TYPE_MISMATCH);
          assertThat(kindOf(view, Span.of(new byte[12]), room))
              .isEqualTo(TuttiException.Kind.TRUNCATION);
          assertThat(kindOf(comm, Span.of(new byte[4]), room))
              .isEqualTo(TuttiException.Kind.TYPE_MISMATCH);
          return 0;
        });
  }

  @Test
  void aNameShowsInErrorsButNeedNotBeTheSameOnAllRanks() {
    List<Integer> sums =
        Simulator.run(
            2,
            comm -> {
              assertThatThrownBy(() -> comm.calledAs("Post").send(Span.of(new int[1]), 2, 0))
                  .hasMessageStartingWith("Post on rank");
              assertThatThrownBy(() -> comm.send(Span.of(new int[1]), 2, 0))
                  .hasMessageStartingWith("send on rank");
              return (comm.isRoot() ? comm.calledAs("Total") : comm).allreduce(1, Op.SUM);
            });
    assertThat(sums).containsExactly(2, 2);
  }

  private static TuttiException.Kind kindOf(Communicator comm, Span send, Span receive) {
    try {
      throw new AssertionError("received " + comm.sendReceive(send, 0, 0, receive, 0, 0));
    } catch (TuttiException e) {
      return e.kind();
    }
  }
}
