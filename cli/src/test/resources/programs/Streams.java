import dev.tutti.*;
import java.nio.file.*;
import java.util.Arrays;

/** Uses the standard streams in the way that its first argument names. */
public class Streams {
  public static void main(String[] args) {
    Tutti.run(comm -> {
      switch (args[0]) {
        case "copy" -> copy(comm, Path.of(args[1]));
        case "ignore" -> comm.barrier();
        case "endless" -> endless();
        default -> throw new IllegalArgumentException(args[0]);
      }
    });
  }

  /** Rank 0 copies its input once rank 1 has drawn a progress bar until a file exists. */
  static void copy(Communicator comm, Path seen) throws Exception {
    if (!comm.isRoot()) {
      int first = System.in.read();
      while (!Files.exists(seen)) {
        System.err.print("\rrank 1 read " + first);
        Thread.sleep(20);
      }
    }
    comm.barrier();
    if (comm.isRoot()) System.in.transferTo(System.out);
  }

  static void endless() {
    byte[] piece = new byte[1 << 16];
    Arrays.fill(piece, (byte) 'x');
    for (int i = 0; i < 768; i++) System.out.write(piece, 0, piece.length);
  }
}
