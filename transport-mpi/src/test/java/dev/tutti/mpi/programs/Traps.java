package dev.tutti.mpi.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.TuttiException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Does, on two ranks, what goes wrong when MPI or its Java bindings are called directly. */
public final class Traps {
  private static Object missing;

  private final Communicator comm;
  private final int rank;

  private Traps(Communicator comm) {
    this.comm = comm;
    rank = comm.rank();
  }

  public static void main(String[] args) {
    Tutti.run(comm -> {
      Traps traps = new Traps(comm);
      traps.alltoallvOfArraysDoesNotCrash();
      traps.aShortMessageLeavesTheTail();
      traps.arithmeticIsJavas();
      traps.aWrongTypeOrLengthIsAnError();
      traps.aBuffersPositionCounts();
      traps.asynchronousCallsKeepTheirArrays();
      traps.userOpsSurviveTheirCall();
      theJvmKeepsItsSignals();
      comm.printOnce(comm.transport().vendor());
      comm.printOnce("cores " + Runtime.getRuntime().availableProcessors());
    });
  }

  private void alltoallvOfArraysDoesNotCrash() {
    int each = 32768;
    int[] sent = IntStream.range(0, 2 * each).map(i -> 2 * i + rank).toArray();
    int[] received = new int[2 * each];
    comm.alltoallv(Blocks.of(Span.of(sent), each, each), Blocks.of(Span.of(received), each, each));
    assertThat(received)
        .isEqualTo(
            IntStream.range(0, 2 * each)
                .map(i -> 2 * (rank * each + i % each) + i / each)
                .toArray());
  }

  // With the largest tag, which is beyond most MPIs' own limit.
  private void aShortMessageLeavesTheTail() {
    int[] room = {1, 2, 3, 4};
    Request sent = comm.sendAsync(Span.of(new int[] {7}), 1 - rank, Integer.MAX_VALUE);
    comm.receive(Span.of(room), 1 - rank, Integer.MAX_VALUE);
    sent.await();
    assertThat(room).containsExactly(7, 2, 3, 4);
  }

  private void arithmeticIsJavas() {
    short[] shorts = new short[64];
    Arrays.fill(shorts, (short) 16384);
    comm.allreduce(Span.of(shorts), Op.SUM);
    assertThat(shorts).containsOnly(Short.MIN_VALUE);

    byte[] bytes = {(byte) (rank == 0 ? -1 : 1)};
    comm.allreduce(Span.of(bytes), Op.MAX);
    assertThat(bytes).containsOnly(1);

    for (int holder = 0; holder < 2; holder++) {
      assertThat(comm.allreduce(rank == holder ? Double.NaN : 1, Op.MIN)).isNaN();
      assertThat(1 / comm.allreduce(rank == holder ? -0f : 0f, Op.MIN)).isNegative();
    }
    assertThat(comm.allreduce(Integer.MAX_VALUE, Op.SUM)).isEqualTo(-2);
  }

  // Both inline and in bulk, where the sender must still complete.
  private void aWrongTypeOrLengthIsAnError() {
    for (int length : new int[] {4, 100_000}) {
      if (rank == 0) {
        comm.send(Span.of(new double[length]), 1, 0);
        comm.send(comm.allocateDoubles(length), 1, 0);
      } else {
        assertThatThrownBy(() -> comm.receive(Span.of(new long[length]), 0, 0))
            .isInstanceOf(TuttiException.class)
            .hasMessageContaining("is double[%d], but the span is long[%d]", length, length);
        assertThatThrownBy(() -> comm.receive(comm.allocateDoubles(3), 0, 0))
            .hasMessageContaining("is double[%d], but the span is double[3]", length);
      }
    }
  }

  private void aBuffersPositionCounts() {
    ByteBuffer buffer = ByteBuffer.allocateDirect(50_000).put(9, (byte) (rank + 1));
    buffer.put(10, (byte) (rank + 5)).position(10);
    comm.broadcast(Span.of(buffer), 0);
    assertThat(new int[] {buffer.get(9), buffer.get(10)}).containsExactly(rank + 1, 5);
    assertThatThrownBy(() -> Span.of(buffer, ElementType.INT))
        .isInstanceOf(IllegalArgumentException.class);
  }

  private void asynchronousCallsKeepTheirArrays() {
    int each = 100_000;
    int[] all = new int[2 * each];
    int[] exchanged = new int[2 * each];
    Request gather = comm.gathervAsync(filled(each), Blocks.of(Span.of(all), each, each), 0);
    Request exchange =
        comm.alltoallvAsync(
            Blocks.of(filled(2 * each), each, each), Blocks.of(Span.of(exchanged), each, each));
    System.gc();
    Request.awaitAll(gather, exchange);
    int[] expected = IntStream.range(0, 2 * each).map(i -> 1 + i / each).toArray();
    assertThat(exchanged).isEqualTo(expected);
    assertThat(all).isEqualTo(rank == 0 ? expected : new int[2 * each]);
  }

  private void userOpsSurviveTheirCall() {
    Op digits = Op.ofInts("digits", (a, b) -> 10 * a + b);
    assertThat(comm.allreduce(rank + 1, digits)).isEqualTo(12);
    System.gc();
    assertThat(comm.allreduce(rank + 3, digits)).isEqualTo(34);
  }

  /** Compiled code finds a null by a SIGSEGV, which UCX would take for a crash. */
  private static void theJvmKeepsItsSignals() {
    int caught = 0;
    for (int round = 1; round <= 1_000_000; round++) {
      missing = round % 100_000 == 0 ? null : "";
      try {
        lengthOfMissing();
      } catch (NullPointerException expected) {
        caught++;
      }
    }
    assertThat(caught).isEqualTo(10);
  }

  private static int lengthOfMissing() {
    return ((String) missing).length();
  }

  private Span filled(int length) {
    return Span.of(IntStream.range(0, length).map(_ -> rank + 1).toArray());
  }
}
