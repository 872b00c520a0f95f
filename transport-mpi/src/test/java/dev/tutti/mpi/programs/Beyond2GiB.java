package dev.tutti.mpi.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.Tutti;

/** Messages and offsets that an {@code int} cannot count in bytes, on two ranks. */
public final class Beyond2GiB {
  private static final int LONGS = (1 << 28) + 1001;

  private Beyond2GiB() {}

  public static void main(String[] args) {
    Tutti.run(comm -> {
      int rank = comm.rank();
      Span data = rank == 0 ? comm.allocateLongs(LONGS) : Span.of(new long[LONGS]);
      pass(comm, data, 0);
      pass(comm, data, 1);

      data.setLong(LONGS - 4, 10L * rank);
      data.setLong(LONGS - 3, 10L * rank + 1);
      long[] ones = {1, 1};
      comm.alltoallv(
          Blocks.of(data, ones, new long[] {LONGS - 4, LONGS - 3}),
          Blocks.of(data, ones, new long[] {LONGS - 2, LONGS - 1}));
      assertThat(data.slice(LONGS - 2, 2).toLongArray()).containsExactly(rank, 10 + rank);
    });
  }

  private static void pass(Communicator comm, Span data, int sender) {
    if (comm.rank() == sender) {
      for (long i = 0; i < LONGS; i++) {
        data.setLong(i, i + sender);
      }
      comm.send(data, 1 - sender, 0);
      return;
    }
    assertThat(comm.receive(data, Communicator.ANY_SOURCE, 0).count()).isEqualTo(LONGS);
    long matching = 0;
    while (matching < LONGS && data.getLong(matching) == matching + sender) {
      matching++;
    }
    assertThat(matching).isEqualTo(LONGS);
  }
}
