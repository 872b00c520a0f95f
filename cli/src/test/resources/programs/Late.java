import dev.tutti.*;

/** The rank of the first argument is late in every step. The second says how the others wait. */
public class Late {
  public static void main(String[] args) {
    Tutti.run(comm -> {
      int rank = comm.rank();
      int next = (rank + 1) % comm.size();
      int previous = (rank + comm.size() - 1) % comm.size();
      Span out = Span.of(new double[128]);
      Span in = Span.of(new double[128]);
      for (int step = 0; step < 40; step++) {
        try (var _ = comm.region("<script>\033 & work")) {
          Thread.sleep(rank == Integer.parseInt(args[0]) ? 40 : 1);
        }
        switch (args[1]) {
          case "sum" -> comm.allreduce(out, Op.SUM);
          case "ring" -> comm.sendReceive(out, next, 0, in, previous, 0);
          default -> comm.allreduceAsync(out, Op.SUM).toFuture().join();
        }
      }
    });
  }
}
