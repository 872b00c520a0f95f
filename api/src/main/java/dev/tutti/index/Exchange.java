package dev.tutti.index;

import static dev.tutti.index.PlannedCall.NO_OP;
import static java.util.Objects.requireNonNull;

import dev.tutti.Communicator;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.index.PlannedCall.Operand;
import dev.tutti.setup.CollectiveSetup;
import dev.tutti.spi.Channel;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A planned all-to-all: each rank sends a block of items to each rank, and only those with items
 * get a message. In both spans the blocks follow one another in rank order. The rules of {@link
 * IndexMap} hold here too.
 *
 * {@snippet :
 * long[] counts = new long[comm.size()];
 * counts[(comm.rank() + 1) % comm.size()] = 3;
 * Exchange exchange = Exchange.of(comm, counts);
 * exchange.run(Span.of(new int[3]), Span.zeros(ElementType.INT, exchange.receiveCount()));
 * }
 */
public final class Exchange {
  private static final long FORWARD_TAG = 0;
  private static final long TRANSPOSED_TAG = 1;

  // Where each rank's block starts, and then where the last ends.
  private final long[] sendOffsets;
  private final PlannedCall exchange;
  private final Exchange transposed;

  private Exchange(Channel channel, long[] sent, long[] received, @Nullable Exchange forward) {
    sendOffsets = offsets(sent);
    long tag = forward == null ? FORWARD_TAG : TRANSPOSED_TAG;
    ItemTransfer transfer =
        new ItemTransfer(channel.rank(), Side.blocks(sent), Side.blocks(received), tag);
    exchange =
        PlannedCall.moving(
            channel,
            "Exchange.run",
            new Operand("send", sendOffsets[sent.length]),
            new Operand("receive", LongStream.of(received).sum()),
            (steps, from, to, width, _) -> transfer.plan(steps, from, to, width, null));
    transposed = forward == null ? new Exchange(channel, received, sent, this) : forward;
  }

  /** Collectively plans to send {@code sendCounts[r]} items to each rank r. */
  public static Exchange of(Communicator comm, long... sendCounts) {
    CollectiveSetup setup = new CollectiveSetup(comm, "Exchange.of");
    long[] sent = setup.together(() -> checked(sendCounts, comm.size()));
    long[] arrivals = setup.comm().alltoall(Span.of(sent)).toLongArray();
    long[] received = setup.together(() -> checked(arrivals, comm.size()));
    return new Exchange(comm.openChannel(), sent, received, null);
  }

  /** The exchange that sends every block back. This does not communicate. */
  public Exchange transposed() {
    return transposed;
  }

  /** The number of items that this rank sends. */
  public long sendCount() {
    return sendOffsets[sendOffsets.length - 1];
  }

  /** The number of items that this rank sends to a rank. */
  public long sendCount(int rank) {
    return sendOffsets[checkedRank("sendCount", rank) + 1] - sendOffsets[rank];
  }

  /** The item at which the block for a rank starts. */
  public long sendOffset(int rank) {
    return sendOffsets[checkedRank("sendOffset", rank)];
  }

  /** The number of items that this rank receives. */
  public long receiveCount() {
    return transposed.sendCount();
  }

  /** The number of items that this rank receives from a rank. */
  public long receiveCount(int rank) {
    return transposed.sendCount(checkedRank("receiveCount", rank));
  }

  /** The item at which the block from a rank starts. */
  public long receiveOffset(int rank) {
    return transposed.sendOffset(checkedRank("receiveOffset", rank));
  }

  /** Sends and receives the blocks. */
  public void run(Span send, Span receive) {
    exchange.run(send, receive, NO_OP);
  }

  /** Starts {@code run} with these arguments. */
  public Request runAsync(Span send, Span receive) {
    return exchange.start(send, receive, NO_OP);
  }

  private int checkedRank(String method, int rank) {
    if (rank < 0 || rank >= sendOffsets.length - 1) {
      throw CollectiveSetup.problem(
          "Exchange.%s: rank %d is outside 0..%d", method, rank, sendOffsets.length - 2);
    }
    return rank;
  }

  private static long[] checked(long[] counts, int ranks) {
    if (requireNonNull(counts, "sendCounts is null").length != ranks) {
      throw CollectiveSetup.problem("%d counts for %d ranks", counts.length, ranks);
    }
    long room = Long.MAX_VALUE;
    for (int rank = 0; rank < ranks; rank++) {
      if (counts[rank] < 0 || counts[rank] > room) {
        throw CollectiveSetup.problem(
            "the count for rank %d, %d, is outside 0..%d", rank, counts[rank], room);
      }
      room -= counts[rank];
    }
    return counts;
  }

  private static long[] offsets(long[] counts) {
    long[] offsets = new long[counts.length + 1];
    for (int rank = 0; rank < counts.length; rank++) {
      offsets[rank + 1] = offsets[rank] + counts[rank];
    }
    return offsets;
  }
}
