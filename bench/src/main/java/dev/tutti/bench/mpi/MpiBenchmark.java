package dev.tutti.bench.mpi;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.bench.mpi.ByHand.Step;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Compares Tutti with its own binding called by hand. Both run in turns in the same two processes,
 * so that each pair of timings meets the machine in the same state.
 */
public final class MpiBenchmark {
  private static final int PAIRS = 21;
  private static final double WARM_UP_SECONDS = 0.7;
  private static final double TURN_SECONDS = 0.02;
  private static final int[] SIZES = {8, 64 << 10, 256 << 10, 1 << 20, 16 << 20};
  private static final int ALLREDUCE_BYTES = 16 << 20;

  private final Communicator comm;

  private MpiBenchmark(Communicator comm) {
    this.comm = comm;
  }

  public static void main(String[] args) throws Throwable {
    try (Communicator comm = Tutti.open()) {
      new MpiBenchmark(comm).run();
    }
  }

  private void run() throws Throwable {
    boolean jar = comm.transport().vendor().endsWith("(jar)");
    ByHand byHand = jar ? new JarByHand() : new FfmByHand();
    comm.printOnce(comm.transport() + ": medians of " + PAIRS + " pairs, in microseconds");
    comm.printOnce(
        "%-28s %9s %9s %10s %6s".formatted("", "by hand", "Tutti", "difference", "ratio"));
    if (jar) {
      compareSums();
    }
    for (int bytes : SIZES) {
      Span data = comm.allocateBytes(bytes);
      Step direct = byHand.pingPong(comm.rank(), data.segment());
      compare("one way, native " + bytes + " B", 2, direct, pingPong(data));
    }
    for (int bytes : SIZES) {
      Step direct = byHand.pingPong(comm.rank(), comm.allocateBytes(bytes).segment());
      compare("one way, array " + bytes + " B", 2, direct, pingPong(Span.of(new byte[bytes])));
    }
  }

  private void compareSums() throws Throwable {
    double[] values = new double[ALLREDUCE_BYTES / Double.BYTES];
    double[] sums = new double[values.length];
    Span input = Span.of(values);
    Span output = Span.of(sums);
    compare(
        "allreduce, double[] 16 MiB",
        1,
        JarByHand.sum(values, sums),
        () -> comm.allreduce(input, output, Op.SUM));
    compare("the same in place", 1, JarByHand.sum(values), () -> comm.allreduce(input, Op.SUM));
  }

  private Step pingPong(Span data) {
    int rank = comm.rank();
    return () -> {
      if (rank == 0) {
        comm.send(data, 1, 0);
      }
      comm.receive(data, 1 - rank, 0);
      if (rank == 1) {
        comm.send(data, 0, 0);
      }
    };
  }

  private void compare(String name, int legs, Step byHand, Step tutti) throws Throwable {
    int handRepeats = warmUp(byHand);
    int tuttiRepeats = warmUp(tutti);
    double[] hand = new double[PAIRS];
    double[] ours = new double[PAIRS];
    for (int pair = 0; pair < PAIRS; pair++) {
      hand[pair] = seconds(byHand, handRepeats) * 1e6 / handRepeats / legs;
      ours[pair] = seconds(tutti, tuttiRepeats) * 1e6 / tuttiRepeats / legs;
    }
    comm.printOnce(
        String.format(
            Locale.ROOT,
            "%-28s %9.2f %9.2f %10.2f %6.2f",
            name,
            median(pair -> hand[pair]),
            median(pair -> ours[pair]),
            median(pair -> ours[pair] - hand[pair]),
            median(pair -> ours[pair] / hand[pair])));
  }

  /** Returns how many repeats fill a turn. */
  private int warmUp(Step step) throws Throwable {
    int repeats = 1;
    for (double total = 0; total < WARM_UP_SECONDS; ) {
      double seconds = seconds(step, repeats);
      total += seconds;
      repeats = (int) Math.clamp(repeats * TURN_SECONDS / seconds, 1, 4.0 * repeats);
    }
    return repeats;
  }

  private double seconds(Step step, int repeats) throws Throwable {
    comm.barrier();
    long start = System.nanoTime();
    for (int repeat = 0; repeat < repeats; repeat++) {
      step.run();
    }
    return comm.allreduce((System.nanoTime() - start) / 1e9, Op.MAX);
  }

  private static double median(IntToDoubleFunction ofPair) {
    double[] values = IntStream.range(0, PAIRS).mapToDouble(ofPair).toArray();
    Arrays.sort(values);
    return values[PAIRS / 2];
  }
}
