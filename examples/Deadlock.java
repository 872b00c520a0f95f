import dev.tutti.*;

/** Each rank passes a value to the right. It works only as long as sends are buffered. */
public class Deadlock {
  public static void main(String[] args) {
    Tutti.run(comm -> {
      int right = (comm.rank() + 1) % comm.size();
      int left = (comm.rank() + comm.size() - 1) % comm.size();
      double[] step = {comm.isRoot() ? 0.25 : 0};
      comm.broadcast(Span.of(step), 0);

      double[] mine = {comm.rank() * step[0]};
      double[] theirs = new double[1];
      comm.send(Span.of(mine), right, 0);       // every rank sends first...
      comm.receive(Span.of(theirs), left, 0);   // ...so none may ever get here
      System.out.println("rank " + comm.rank() + " got " + theirs[0]);
    });
  }
}
