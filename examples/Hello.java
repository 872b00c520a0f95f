import dev.tutti.*;

public class Hello {
  public static void main(String[] args) {
    Tutti.run(comm -> {                             // one rank when nothing launched us
      double[] gradient = {comm.rank(), 1};
      comm.allreduce(Span.of(gradient), Op.SUM);    // in place
      double worst = comm.allreduce(0.5 * comm.rank(), Op.MAX);   // also int, long, float
      int[] token = {42};
      comm.broadcast(Span.of(token), 0);            // root last
      comm.reduce(Span.of(token), Op.MIN, 0);       // in place at the root; others keep their data
      if (comm.size() > 1 && comm.rank() == 0) {
        Request sent = comm.sendAsync(Span.of(token), 1, 7);      // destination, tag; also send
        sent.await();
      } else if (comm.rank() == 1) {
        Status status = comm.receive(Span.of(token), Communicator.ANY_SOURCE, 7); // also receiveAsync
        System.out.println(status.source() + " sent " + status.count());
      }
      comm.barrier();
    });
  }
}
