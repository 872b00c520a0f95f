import mpi.*;

/** One bug for each argument. A comment marks the line that the checker must name. */
public class Bugs {
  public static void main(String[] args) {
    String bug = MPI.Init(args)[0];
    Intracomm world = MPI.COMM_WORLD;
    int rank = world.Rank();
    int[] one = new int[1];
    switch (bug) {
      case "deadlock" -> {
        world.Send(one, 0, 1, MPI.INT, 1 - rank, 0); // deadlock
        world.Recv(one, 0, 1, MPI.INT, 1 - rank, 0);
      }
      case "type" -> {
        if (rank == 0) {
          world.Send(new float[1], 0, 1, MPI.FLOAT, 1, 0);
        } else {
          world.Recv(one, 0, 1, MPI.INT, 0, 0); // type
        }
      }
      case "reuse" -> {
        Request request = world.Isend(one, 0, 1, MPI.INT, 1 - rank, 0); // reuse
        one[0]++;
        world.Recv(new int[1], 0, 1, MPI.INT, 1 - rank, 0);
        request.Wait();
      }
      default -> world.Bcast(one, 0, 1, MPI.INT, rank); // root
    }
    MPI.Finalize();
  }
}
