import mpi.MPI;

/** {@link DialectCells} in the dialect of MPJ Express. */
public final class MpjCells implements DialectCells.Dialect {
  public static void main(String[] args) throws Exception {
    DialectCells.run(new MpjCells(), MPI.Init(args));
    MPI.Finalize();
  }

  @Override
  public Object world() {
    return MPI.COMM_WORLD;
  }

  @Override
  public int rank() {
    return MPI.COMM_WORLD.Rank();
  }

  @Override
  public double largest(double value) {
    double[] cell = new double[1];
    MPI.COMM_WORLD.Allreduce(new double[] {value}, 0, cell, 0, 1, MPI.DOUBLE, MPI.MAX);
    return cell[0];
  }

  @Override
  public DialectCells.Calls calls(double[] in, double[] out) {
    return new DialectCells.Calls() {
      @Override
      public void send(int destination) {
        MPI.COMM_WORLD.Send(in, 0, in.length, MPI.DOUBLE, destination, 0);
      }

      @Override
      public void receive(int source) {
        MPI.COMM_WORLD.Recv(in, 0, in.length, MPI.DOUBLE, source, 0);
      }

      @Override
      public void allreduce() {
        MPI.COMM_WORLD.Allreduce(in, 0, out, 0, in.length, MPI.DOUBLE, MPI.SUM);
      }
    };
  }
}
