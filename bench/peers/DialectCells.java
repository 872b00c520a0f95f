import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Ping-pong and allreduce on arrays of doubles, through a dialect of mpi.*. On Tutti, its batches
 * alternate with those of the same calls on the Communicator behind it, whose lines start with "+".
 */
final class DialectCells {
  private static final int BATCHES = 15;
  private static final double BATCH_SECONDS = 0.02;

  /** The calls of one cell, on the first so many elements of two arrays. */
  interface Calls {
    void send(int destination) throws Exception;

    void receive(int source) throws Exception;

    void allreduce() throws Exception;
  }

  interface Dialect {
    int rank() throws Exception;

    double largest(double value) throws Exception;

    Calls calls(double[] in, double[] out);

    Object world();
  }

  private final Dialect dialect;
  private final int rank;
  private double warmUpSeconds = 4;

  private DialectCells(Dialect dialect) throws Exception {
    this.dialect = dialect;
    rank = dialect.rank();
  }

  /** The arguments are OPERATION,... and BYTES,... */
  static void run(Dialect dialect, String[] arguments) throws Exception {
    DialectCells cells = new DialectCells(dialect);
    for (String operation : arguments[0].split(",")) {
      if (!List.of("pingpong", "allreduce").contains(operation)) {
        throw new IllegalArgumentException("no operation " + operation);
      }
      for (String bytes : arguments[1].split(",")) {
        cells.measure(operation, Integer.parseInt(bytes));
      }
    }
  }

  private void measure(String operation, int bytes) throws Exception {
    double[] in = new Random(rank).doubles(bytes / Double.BYTES).toArray();
    double[] out = new double[in.length];
    Calls own = dialect.calls(in, out);
    boolean isOnTutti =
        Arrays.stream(dialect.world().getClass().getMethods())
            .anyMatch(method -> method.getName().equals("communicator"));
    List<Calls> ways =
        isOnTutti ? List.of(own, CommunicatorCalls.behind(dialect.world(), in, out)) : List.of(own);
    boolean isPingPong = operation.equals("pingpong");
    int count = 1;
    for (double spent = 0; spent < warmUpSeconds; ) {
      double seconds = 0;
      for (Calls way : ways) {
        seconds = batch(way, isPingPong, count);
        spent += seconds;
      }
      count *= seconds < BATCH_SECONDS / 2 ? 2 : 1;
    }
    warmUpSeconds = 1.5;
    double[][] times = new double[ways.size()][BATCHES];
    for (int i = 0; i < BATCHES; i++) {
      for (int way = 0; way < ways.size(); way++) {
        times[way][i] = batch(ways.get(way), isPingPong, count) / count / (isPingPong ? 2 : 1);
      }
    }
    for (int way = 0; rank == 0 && way < ways.size(); way++) {
      Arrays.sort(times[way]);
      double micros = times[way][BATCHES / 2] * 1e6;
      System.out.printf(Locale.ROOT, "%s%s %d %.3f%n", "+".repeat(way), operation, bytes, micros);
    }
  }

  private double batch(Calls calls, boolean isPingPong, int count) throws Exception {
    long start = System.nanoTime();
    for (int i = 0; i < count; i++) {
      step(calls, isPingPong);
    }
    return dialect.largest((System.nanoTime() - start) / 1e9);
  }

  private void step(Calls calls, boolean isPingPong) throws Exception {
    if (!isPingPong) {
      calls.allreduce();
    } else if (rank == 0) {
      calls.send(1);
      calls.receive(1);
    } else {
      calls.receive(0);
      calls.send(0);
    }
  }
}
