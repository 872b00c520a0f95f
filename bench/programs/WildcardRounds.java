import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;

/** Fifty calls on four ranks, with a static field that must be fresh, for timing tutti check. */
public final class WildcardRounds {
  private static int rounds;

  public static void main(String[] args) {
    Tutti.run(comm -> {
      for (; rounds < 5; rounds++) {
        for (int sender = 1; sender < comm.size(); sender++) {
          if (comm.isRoot()) {
            comm.receive(Span.of(new int[1]), Communicator.ANY_SOURCE, rounds);
          } else if (comm.rank() == sender) {
            comm.send(Span.of(new int[1]), 0, rounds);
          }
        }
        comm.allreduce(1, Op.SUM);
      }
    });
    if (rounds++ != 5) {
      throw new AssertionError("the static field is left from another run");
    }
  }
}
