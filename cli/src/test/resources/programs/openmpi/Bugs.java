import java.nio.IntBuffer;
import mpi.*;

/** One bug for each argument. A comment marks the line that the checker must name. */
public class Bugs {
  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    Comm world = MPI.COMM_WORLD;
    int rank = world.getRank();
    IntBuffer two = MPI.newIntBuffer(2);
    switch (args[0]) {
      case "truncation" -> {
        if (rank == 0) {
          world.send(two, 2, MPI.INT, 1, 0);
        } else {
          world.recv(two, 1, MPI.INT, 0, 0); // truncation
        }
      }
      case "reuse" -> {
        Request request = world.iSend(two, 2, MPI.INT, 1 - rank, 0); // reuse
        two.put(0, 1);
        world.recv(new int[2], 2, MPI.INT, 1 - rank, 0);
        request.waitFor();
      }
      default -> world.allReduce(two, 2, MPI.INT, rank == 0 ? MPI.SUM : MPI.MAX); // mismatch
    }
    MPI.Finalize();
  }
}
