import mpi.MPI;
import mpi.MPIException;

/** {@link DialectCells} in the dialect of Open MPI's Java bindings. */
public final class OpenMpiCells implements DialectCells.Dialect {
  public static void main(String[] args) throws Exception {
    DialectCells.run(new OpenMpiCells(), MPI.Init(args));
    MPI.Finalize();
  }

  @Override
  public Object world() {
    return MPI.COMM_WORLD;
  }

  @Override
  public int rank() throws MPIException {
    return MPI.COMM_WORLD.getRank();
  }

  @Override
  public double largest(double value) throws MPIException {
    double[] cell = {value};
    MPI.COMM_WORLD.allReduce(cell, 1, MPI.DOUBLE, MPI.MAX);
    return cell[0];
  }

  @Override
  public DialectCells.Calls calls(double[] in, double[] out) {
    return new DialectCells.Calls() {
      @Override
      public void send(int destination) throws MPIException {
        MPI.COMM_WORLD.send(in, in.length, MPI.DOUBLE, destination, 0);
      }

      @Override
      public void receive(int source) throws MPIException {
        MPI.COMM_WORLD.recv(in, in.length, MPI.DOUBLE, source, 0);
      }

      @Override
      public void allreduce() throws MPIException {
        MPI.COMM_WORLD.allReduce(in, out, in.length, MPI.DOUBLE, MPI.SUM);
      }
    };
  }
}
