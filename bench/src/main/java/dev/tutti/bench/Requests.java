package dev.tutti.bench;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.RequestSet;
import dev.tutti.Span;
import dev.tutti.Tutti;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * How much of a long allreduce a sleeping rank hides, and what waiting among idle requests costs.
 */
public final class Requests {
  private static final int PAIRS = 15;
  private static final int FLOATS = 4 << 20;
  private static final long SLEEP_MILLIS = 40;
  private static final int COMPLETIONS = 20_000;

  private Requests() {}

  public static void main(String[] args) {
    Tutti.run(comm -> {
      overlap(comm, "an array", Span.of(new float[FLOATS]));
      overlap(comm, "allocated memory", comm.allocateFloats(FLOATS));
      double[] ratios = new double[PAIRS];
      double[] seconds = new double[PAIRS];
      for (int pair = -PAIRS; pair < PAIRS; pair++) {
        double few = awaitSomeAmong(comm, 10);
        seconds[Math.max(0, pair)] = awaitSomeAmong(comm, 40_000);
        ratios[Math.max(0, pair)] = seconds[Math.max(0, pair)] / few;
      }
      comm.printOnce(
          "awaitSome among 40,000 idle requests: %.2f us, %.2f times that among 10"
              .formatted(1e6 * median(seconds), median(ratios)));
    });
  }

  /** Alternates a blocking call with one that is started before a sleep and awaited after it. */
  private static void overlap(Communicator comm, String memory, Span data)
      throws InterruptedException {
    double[] blocking = new double[PAIRS];
    double[] hidden = new double[PAIRS];
    for (int pair = -2 * PAIRS; pair < PAIRS; pair++) {
      comm.barrier();
      double start = comm.time();
      comm.allreduce(data, Op.SUM);
      double whole = comm.allreduce(comm.time() - start, Op.MAX);

      start = comm.time();
      Request sum = comm.allreduceAsync(data, Op.SUM);
      double inCalls = comm.time() - start;
      Thread.sleep(SLEEP_MILLIS);
      start = comm.time();
      sum.await();
      inCalls += comm.time() - start;
      blocking[Math.max(0, pair)] = whole;
      hidden[Math.max(0, pair)] = 1 - comm.allreduce(inCalls, Op.MAX) / whole;
    }
    comm.printOnce(
        "allreduce of 16 MiB on %s: %.2f ms blocking, %.0f%% hidden"
            .formatted(memory, 1e3 * median(blocking), 100 * median(hidden)));
  }

  /** The seconds for a message from the rank to itself to come out of a set. */
  private static double awaitSomeAmong(Communicator comm, int idle) {
    RequestSet<Integer> set = new RequestSet<>();
    Span cell = Span.of(new int[1]);
    List<Request> others = new ArrayList<>();
    for (int i = 0; i < idle; i++) {
      others.add(comm.receiveAsync(Span.of(new int[1]), comm.rank(), 1));
      set.add(i, others.getLast());
    }
    double start = comm.time();
    for (int i = 0; i < COMPLETIONS; i++) {
      set.add(-1, comm.receiveAsync(cell, comm.rank(), 0));
      comm.send(Span.of(new int[1]), comm.rank(), 0);
      if (!set.awaitSome().equals(List.of(-1))) {
        throw new IllegalStateException("an idle request has completed");
      }
    }
    double seconds = (comm.time() - start) / COMPLETIONS;
    others.forEach(Request::cancel);
    return seconds;
  }

  private static double median(double[] values) {
    return DoubleStream.of(values).sorted().toArray()[values.length / 2];
  }
}
