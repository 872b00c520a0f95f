import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.grid.Topology;
import dev.tutti.index.IndexMap;

/** A field on a periodic grid, coupled to scattered nodes that the ranks beside this one own. */
public final class MeshSteps {
  private static final int N = 64;
  private static final int ROW = N + 2;
  private static final int NODES = 1024;
  private static final int GHOSTS = 128;

  public static void main(String[] args) {
    int steps = Integer.parseInt(args[0]);
    Tutti.run(comm -> run(comm, steps));
  }

  private static void run(Communicator comm, int steps) {
    int rank = comm.rank();
    int size = comm.size();
    // More columns than rows, so that two ranks swap the strided faces.
    int rows = (int) Math.sqrt(size);
    while (size % rows != 0) {
      rows--;
    }
    Grid grid = Grid.of(comm, Topology.of(rows, size / rows).periodic(0, 1));
    Halo halo = Halo.faces(grid, new long[] {N, N}, 1);
    int[] owners = new int[GHOSTS];
    int[] indices = new int[GHOSTS];
    for (int i = 0; i < GHOSTS; i++) {
      owners[i] = (i < GHOSTS / 2 ? rank + size - 1 : rank + 1) % size;
      indices[i] = i * 37 % NODES;
    }
    IndexMap map = IndexMap.of(comm, NODES, Span.of(owners), Span.of(indices));
    double[] field = new double[ROW * ROW];
    float[] ghosts = new float[GHOSTS];
    Span fieldSpan = Span.of(field);
    Span ghostSpan = Span.of(ghosts);
    Span nodes = Span.of(new float[NODES]);
    long checksum = 0;
    Timeline timeline = new Timeline(comm, steps);
    for (int step = 1; step <= steps; step++) {
      int k = 1 + step % N;
      field[ROW + k] = field[N * ROW + k] = step % 251 + rank;
      field[k * ROW + 1] = field[k * ROW + N] = step % 241 + rank;
      halo.exchange(fieldSpan);
      double flux = field[k] + field[(N + 1) * ROW + k] + field[k * ROW] + field[k * ROW + N + 1];
      map.gather(nodes, ghostSpan);
      float residual = ghosts[step % GHOSTS];
      ghosts[step % GHOSTS] = (float) flux;
      map.scatter(ghostSpan, nodes);
      checksum += (long) flux + (long) comm.allreduce(residual, Op.SUM);
      timeline.passed(step);
    }
    timeline.print(checksum);
  }
}
