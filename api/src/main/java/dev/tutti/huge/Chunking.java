package dev.tutti.huge;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.TuttiException.Kind;
import java.util.List;

/** Settles the chunk length of one call. Ranks that cut differently would hang or mix up data. */
record Chunking(String call, Communicator comm) {
  private static final List<String> COMPARED =
      List.of("chunk size in bytes", "length", "element size", "root (-1 for allreduce)");

  /** Collectively returns the elements per chunk. A disagreement fails every rank. */
  long agree(Span data, Op op, long chunkBytes, int root) {
    if (data == null || op == null) {
      throw error(Kind.INVALID_ARGUMENT, (data == null ? "the span" : "the op") + " is null");
    }
    requireSameOnAllRanks(chunkBytes, data.length(), data.type().bytes(), root);
    long itemBytes = (long) op.width() * data.type().bytes();
    if (chunkBytes < itemBytes) {
      throw error(
          Kind.INVALID_ARGUMENT,
          "the chunk size, %d bytes, is below one item of %s on %ss, %d bytes"
              .formatted(chunkBytes, op, data.type(), itemBytes));
    }
    if (data.length() % op.width() != 0) {
      throw error(
          Kind.INVALID_ARGUMENT,
          "%s is not a whole number of items of %s, of %d elements"
              .formatted(data, op, op.width()));
    }
    return chunkBytes / itemBytes * op.width();
  }

  private void requireSameOnAllRanks(long... values) {
    // The least of each value and of its complement, each with the rank that gave it.
    long[] extremes = new long[4 * values.length];
    for (int i = 0; i < values.length; i++) {
      long[] pairs = {values[i], comm.rank(), ~values[i], comm.rank()};
      System.arraycopy(pairs, 0, extremes, 4 * i, 4);
    }
    comm.calledAs(call).allreduce(Span.of(extremes), Op.MIN_LOC);
    for (int i = 0; i < values.length; i++) {
      long least = extremes[4 * i];
      long most = ~extremes[4 * i + 2];
      if (least != most) {
        throw error(
            Kind.COLLECTIVE_MISMATCH,
            "the %s is %d on rank %d, but %d on rank %d"
                .formatted(COMPARED.get(i), least, extremes[4 * i + 1], most, extremes[4 * i + 3]));
      }
    }
  }

  private TuttiException error(Kind kind, String problem) {
    return new TuttiException(kind, call + " on rank " + comm.rank() + ": " + problem);
  }
}
