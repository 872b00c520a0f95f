package dev.tutti.replay;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.index.IndexMap;
import dev.tutti.partition.Partition;
import java.util.ArrayList;
import java.util.List;

/**
 * A program of three ranks that uses the types that came after 0.1.0, and a box. The journal in
 * {@code journals/v2-types} is a run of it, so its calls must never change.
 */
final class TypeTour {
  static final int RANKS = 3;
  static final List<ElementType> TYPES =
      List.of(
          ElementType.BOOLEAN,
          ElementType.CHAR,
          ElementType.FLOAT16,
          ElementType.BFLOAT16,
          ElementType.COMPLEX_FLOAT,
          ElementType.COMPLEX_DOUBLE);

  private TypeTour() {}

  /** Returns what the rank has seen. */
  static List<String> run(Communicator comm) {
    int rank = comm.rank();
    List<Span> seen = new ArrayList<>();
    for (ElementType type : TYPES) {
      seen.add(comm.broadcastCopy(Span.zeros(type, 1), 1));
    }
    Span float16s = Span.ofFloat16(new short[2]);
    Span bfloat16s = Span.ofBfloat16(new short[2]);
    Span.of(new float[] {rank == 0 ? 2048 : 1, -0.1f}).convertTo(float16s);
    Span.of(new float[] {rank == 0 ? 256 : 1, -0.1f}).convertTo(bfloat16s);
    seen.add(reduced(comm, Span.of(new boolean[] {rank == 1, false}), Op.LOGICAL_OR));
    seen.add(reduced(comm, Span.of(new char[] {(char) (30_000 * rank)}), Op.MAX));
    seen.add(reduced(comm, float16s, Op.SUM));
    seen.add(reduced(comm, bfloat16s, Op.SUM));
    seen.add(reduced(comm, Span.ofComplex(new float[] {rank, 0.5f}), Op.SUM));
    seen.add(reduced(comm, Span.ofComplex(new double[] {rank, 1}), Op.PRODUCT));

    Span entry = Span.ofBfloat16(new short[1]);
    IndexMap.of(comm, Partition.balanced(RANKS, RANKS), Span.of(new int[2]))
        .accumulate(bfloat16s, entry, Op.SUM);
    seen.add(entry);

    Span cube = Span.of(new int[27]);
    Span corner = cube.box(new long[] {3, 3, 3}, new long[] {1, 1, 1}, new long[] {2, 2, 2});
    comm.sendReceive(
        Span.of(new int[] {1, 2, 3, 4, 5, 6, 7, rank}),
        (rank + 1) % RANKS,
        0,
        corner,
        (rank + 2) % RANKS,
        0);
    seen.add(cube);
    comm.close();
    return seen.stream()
        .map(span -> "rank " + rank + ", " + span.type().name() + ": " + Tour.text(span))
        .toList();
  }

  private static Span reduced(Communicator comm, Span data, Op op) {
    comm.allreduce(data, op);
    return data;
  }
}
