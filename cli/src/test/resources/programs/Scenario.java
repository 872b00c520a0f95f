import dev.tutti.*;

public class Scenario {
  static int calls;

  public static void main(String[] args) throws Exception {
    if (args[0].equals("open")) {
      try (Communicator comm = Tutti.open()) {
        comm.barrier();
        if (comm.rank() == 1) fail(comm, "throw");
        comm.barrier();
      }
    }
    calls++;
    Tutti.run(comm -> {
      comm.barrier();
      switch (args[0]) {
        case "talk" -> talk(comm);
        case "wait" -> {
          System.out.println(ProcessHandle.current().pid());
          comm.barrier();
          if (comm.isRoot()) Thread.sleep(200_000);
        }
        default -> {
          if (comm.rank() == 1) fail(comm, args[0]);
        }
      }
      comm.barrier();
    });
  }

  static void talk(Communicator comm) throws Exception {
    System.out.print("calls " + calls);
    System.out.flush();
    String input = comm.broadcastString(comm.isRoot() ? new String(System.in.readAllBytes()) : null, 0);
    System.out.println(", input " + input + ", colour " + System.getProperty("colour"));
  }

  static void fail(Communicator comm, String how) throws Exception {
    switch (how) {
      case "abort" -> comm.abort(42, "enough");
      case "exit" -> System.exit(0);
      default -> throw new java.io.IOException("no luck");
    }
  }
}
