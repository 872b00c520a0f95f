import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;

/** A solver's communication: a halo swap, two scalar reductions, and now and then a large one. */
public final class SolverSteps {
  private static final int N = 512;
  private static final int BIG = 32768;

  public static void main(String[] args) {
    int steps = Integer.parseInt(args[0]);
    Tutti.run(comm -> run(comm, steps));
  }

  private static void run(Communicator comm, int steps) {
    int next = (comm.rank() + 1) % comm.size();
    int previous = (comm.rank() + comm.size() - 1) % comm.size();
    double[] out = new double[2 * N];
    double[] in = new double[2 * N];
    double[] big = new double[BIG];
    Span outs = Span.of(out);
    Span ins = Span.of(in);
    Span bigs = Span.of(big);
    double sum = 0;
    Timeline timeline = new Timeline(comm, steps);
    for (int step = 1; step <= steps; step++) {
      out[0] = step;
      out[N] = -step;
      Request.awaitAll(
          comm.receiveAsync(ins.slice(0, N), previous, 0),
          comm.receiveAsync(ins.slice(N, N), next, 1),
          comm.sendAsync(outs.slice(0, N), next, 0),
          comm.sendAsync(outs.slice(N, N), previous, 1));
      sum += comm.allreduce(in[0], Op.SUM);
      sum += comm.allreduce(in[N], Op.MAX);
      if (step % 50 == 0) {
        big[step % BIG] = step + comm.rank();
        comm.allreduce(bigs, Op.MAX);
        sum += big[step % BIG];
      }
      timeline.passed(step);
    }
    timeline.print((long) sum);
  }
}
