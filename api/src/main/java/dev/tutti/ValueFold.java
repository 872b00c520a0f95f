package dev.tutti;

import dev.tutti.TuttiException.Kind;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Routine;
import java.util.function.BinaryOperator;

/**
 * Folds the ranks' values to rank 0, over the tree of all reductions. Cost: log p rounds, in each
 * of which a rank receives at most a length and one value.
 *
 * <p>The function runs between the transfers and not inside the engine, so a replay runs it too.
 */
record ValueFold<T>(Encoding<T> encoding, BinaryOperator<T> function) {
  private static final long TAG = 0;

  ValueFold {
    Arguments.present(function, "the function", encoding.call(), encoding.rank());
  }

  /** Returns the encoded result on rank 0, and no bytes elsewhere. */
  Span toFirstRank(T value, ValueCollectives ranks) {
    Span folded = encoding.encode(value);
    // Only communicators implement that interface.
    Channel channel = ((Communicator) ranks).openChannel();
    int rank = channel.rank();
    int width = rank == 0 ? channel.size() : Integer.lowestOneBit(rank);
    int end = Math.min(rank + width, channel.size());
    if (rank + 1 < end) {
      // A copy, so that the function may change it.
      T left = encoding.decode(folded, rank);
      for (int distance = 1; rank + distance < end; distance *= 2) {
        int source = rank + distance;
        T right = encoding.decode(receive(channel, source), source);
        left = combine(left, right, source, Math.min(source + distance, end));
      }
      folded = encoding.encode(left);
    }
    if (rank == 0) {
      return folded;
    }
    send(channel, folded, rank - width);
    return folded.slice(0, 0);
  }

  private T combine(T left, T right, int middle, int end) {
    RuntimeException failure = null;
    try {
      T result = function.apply(left, right);
      if (result != null) {
        return result;
      }
    } catch (RuntimeException e) {
      failure = e;
    }
    String problem =
        "for the values of ranks %d..%d and %d..%d, the function %s"
            .formatted(
                encoding.rank(),
                middle - 1,
                middle,
                end - 1,
                failure == null ? "returned null" : "threw " + failure);
    throw Arguments.error(Kind.RANK_FAILED, encoding.call(), encoding.rank(), problem, failure);
  }

  private void send(Channel channel, Span bytes, int destination) {
    Span length = Span.of(new long[] {bytes.length()});
    run(
        channel,
        (steps, _) -> {
          steps.send(length, 0, 1, destination, TAG);
          steps.send(bytes, 0, bytes.length(), destination, TAG);
          return false;
        });
  }

  private Span receive(Channel channel, int source) {
    Span length = Span.of(new long[1]);
    receiveInto(channel, length, source);
    Span bytes = Span.zeros(ElementType.BYTE, length.getLong(0));
    receiveInto(channel, bytes, source);
    return bytes;
  }

  private void receiveInto(Channel channel, Span data, int source) {
    run(
        channel,
        (steps, _) -> {
          steps.receive(data, 0, data.length(), source, TAG);
          return false;
        });
  }

  private void run(Channel channel, Routine transfer) {
    try (PersistentRequest request = channel.prepare(encoding.call(), transfer)) {
      request.start();
      request.await();
    }
  }
}
