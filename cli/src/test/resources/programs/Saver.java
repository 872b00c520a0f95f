import dev.tutti.*;
import java.nio.file.*;

/**
 * Runs until it is ended, or until the file "fail" exists. Rank 1's shutdown hook ends when the file
 * "finish" does. With the argument "early", rank 0 has left main by then.
 */
public class Saver {
  public static void main(String[] args) throws Exception {
    int rank;
    try (Communicator comm = Tutti.open()) {
      rank = comm.rank();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> save(rank)));
      comm.barrier();
      comm.printOnce("ready");
      if (args.length == 0) work();
    }
    if (rank == 1) work();
  }

  static void work() throws Exception {
    while (!Files.exists(Path.of("fail"))) Thread.sleep(10);
    throw new Exception("no luck");
  }

  static void save(int rank) {
    try {
      System.out.println("saving " + rank);
      // In a child process, which must not be killed as the JVM starts to shut down.
      String script = "until [ -e finish ]; do sleep 0.05; done";
      if (rank == 0 || new ProcessBuilder("sh", "-c", script).start().waitFor() == 0) {
        System.out.println("saved " + rank);
      }
    } catch (Exception e) {
      e.printStackTrace();
    }
  }
}
