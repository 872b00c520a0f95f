package dev.tutti.properties.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.TuttiException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Generated calls that fail at one rank while other ranks' data is on its way. Afterwards nothing
 * writes to that rank's memory, the memory can be freed, and no credit is lost.
 */
public final class FailingCalls {
  private static final byte GUARD = 0x5A;
  private static final int[] LENGTHS = {1, 100, 400, 20_000, 600_000};

  // Enough for the credit of a few messages, so that losing any soon shows.
  static final String CREDIT = "8k";
  private static final int QUARTER_OF_CREDIT_BYTES = 2 << 10;

  private enum Mistake {
    LONG_BLOCK_IN_GATHER,
    LONG_BLOCK_IN_ALLTOALL,
    OP_THROWS,
    LONG_MESSAGE,
    NEVER_RECEIVED
  }

  private final Communicator comm;
  private final SplittableRandom random;
  private final Arena arena;
  private final List<Span> allocated = new ArrayList<>();
  private final List<Span> spans = new ArrayList<>();

  private FailingCalls(Communicator comm, long seed, Arena arena) {
    this.comm = comm;
    this.random = new SplittableRandom(seed);
    this.arena = arena;
  }

  /** Takes the number of cases. */
  public static void main(String[] args) {
    Tutti.run(comm -> {
      for (int seed = 0; seed < Integer.parseInt(args[0]); seed++) {
        run(comm, seed, /* mayDisagree= */ true);
        requireCredit(comm);
      }
      comm.printOnce("passed");
    });
  }

  /**
   * @param mayDisagree false where ranks that disagree on a collective end the run
   */
  static void run(Communicator comm, long seed, boolean mayDisagree) {
    try (Arena arena = Arena.ofConfined()) {
      new FailingCalls(comm, seed, arena).run(seed, mayDisagree);
    }
  }

  private void run(long seed, boolean mayDisagree) {
    Mistake[] all = Mistake.values();
    Mistake mistake = all[random.nextInt(mayDisagree ? 0 : 2, all.length)];
    int length = LENGTHS[random.nextInt(LENGTHS.length)];
    int root = random.nextInt(comm.size());
    int culprit = (root + random.nextInt(1, comm.size())) % comm.size();
    boolean freesAtOnce = random.nextBoolean();
    String what = "seed %d, %s of %d at rank %d".formatted(seed, mistake, length, root);

    boolean failed = false;
    try (Communicator twin = comm.duplicate()) {
      call(twin, mistake, length, root, culprit);
    } catch (TuttiException _) {
      failed = true;
    }
    assertThat(failed).as(what).isEqualTo(comm.rank() == root && mistake != Mistake.NEVER_RECEIVED);

    if (freesAtOnce) {
      spans.removeAll(allocated);
      for (Span old : List.copyOf(allocated)) {
        comm.free(old);
        allocated.remove(old);
        allocated.add(comm.allocateLongs(old.length()));
        spans.add(allocated.getLast());
      }
    }
    spans.forEach(span -> span.segment().fill(GUARD));
    comm.barrier();
    for (Span span : spans) {
      MemorySegment guards = Span.zeros(ElementType.LONG, span.length()).segment().fill(GUARD);
      assertThat(span.segment().mismatch(guards)).as("first changed byte, " + what).isEqualTo(-1);
    }
    allocated.forEach(comm::free);
  }

  /** Only the root's call fails, and no other rank needs more of it than it has done by then. */
  private void call(Communicator twin, Mistake mistake, int length, int root, int culprit) {
    int rank = comm.rank();
    int size = comm.size();
    long[] counts = new long[size];
    Arrays.fill(counts, length);
    Span own = span(length + 1);
    Span all = span(length * size);
    Span block = own.slice(0, rank == culprit ? length + 1 : length);
    switch (mistake) {
      case LONG_BLOCK_IN_GATHER -> twin.gatherv(block, Blocks.of(all, counts), root);
      case LONG_BLOCK_IN_ALLTOALL -> {
        long[] sent = new long[size];
        sent[root] = block.length();
        twin.alltoallv(
            Blocks.of(block, sent), Blocks.of(all, rank == root ? counts : new long[size]));
      }
      case OP_THROWS -> {
        Op op =
            Op.ofLongs(
                "throws",
                (a, b) -> {
                  if (rank == root) {
                    throw new ArithmeticException("overflow");
                  }
                  return a + b;
                });
        int shortLength = Math.min(length, 100);
        twin.reduce(own.slice(0, shortLength), all.slice(0, shortLength), op, root);
      }
      case LONG_MESSAGE -> {
        if (rank == culprit) {
          twin.send(block, root, 0);
        } else if (rank == root) {
          twin.receive(all.slice(0, length), culprit, 0);
        }
      }
      case NEVER_RECEIVED -> {
        if (rank != root) {
          twin.send(block, root, 0);
        }
      }
    }
  }

  /** An array, the program's native memory or the communicator's, the same kind on all ranks. */
  private Span span(int length) {
    switch (random.nextInt(3)) {
      case 0 -> spans.add(Span.of(new long[length]));
      case 1 -> spans.add(Span.of(arena.allocate(8L * length, 8), ElementType.LONG));
      default -> {
        allocated.add(comm.allocateLongs(length));
        spans.add(allocated.getLast());
      }
    }
    return spans.getLast();
  }

  /**
   * A peer keeps up to a quarter of the credit back. Sends within the rest complete with no
   * receive.
   */
  private static void requireCredit(Communicator comm) {
    Span data = Span.of(new byte[QUARTER_OF_CREDIT_BYTES - 256]);
    int[] peers = IntStream.range(0, comm.size()).filter(peer -> peer != comm.rank()).toArray();
    // Credit that a peer has given back comes before its next message.
    var _ = comm.alltoall(Span.of(new int[comm.size()]));
    var _ = comm.alltoall(Span.of(new int[comm.size()]));
    for (int peer : peers) {
      Request.awaitAll(comm.sendAsync(data, peer, 0), comm.sendAsync(data, peer, 0));
    }
    comm.barrier();
    for (int peer : peers) {
      comm.receive(data, peer, 0);
      comm.receive(data, peer, 0);
    }
  }
}
