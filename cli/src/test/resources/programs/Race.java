import dev.tutti.*;

/** Prints whichever message comes first. Given an argument, it insists on rank 1's. */
public class Race {
  public static void main(String[] args) {
    Tutti.run(comm -> {
      int[] value = {comm.rank()};
      if (!comm.isRoot()) {
        comm.send(Span.of(value), 0, 0);
        return;
      }
      int first = comm.receive(Span.of(value), Communicator.ANY_SOURCE, 0).source();
      comm.receive(Span.of(value), Communicator.ANY_SOURCE, 0);
      System.out.println("first came " + first);
      if (args.length > 0 && first != 1) throw new IllegalStateException("out of order");
    });
  }
}
