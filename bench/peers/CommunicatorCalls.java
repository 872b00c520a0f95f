import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;

/** The calls of {@link DialectCells} on Tutti's own API, with spans that are made only once. */
record CommunicatorCalls(Communicator comm, Span in, Span out) implements DialectCells.Calls {
  /** The programs are compiled for the originals, which lack the method. */
  static DialectCells.Calls behind(Object world, double[] in, double[] out) throws Exception {
    Object comm = world.getClass().getMethod("communicator").invoke(world);
    return new CommunicatorCalls((Communicator) comm, Span.of(in), Span.of(out));
  }

  @Override
  public void send(int destination) {
    comm.send(in, destination, 0);
  }

  @Override
  public void receive(int source) {
    comm.receive(in, source, 0);
  }

  @Override
  public void allreduce() {
    comm.allreduce(in, out, Op.SUM);
  }
}
