package dev.tutti;

/**
 * A named stretch of one rank's time, from {@link Communicator#region} until it is closed.
 *
 * {@snippet :
 * try (var _ = comm.region("residual")) {
 *   comm.allreduce(1.0, Op.SUM);
 * }
 * }
 *
 * <p>Only the library implements this interface, so it can gain methods.
 */
public interface Region extends AutoCloseable {
  /** Ends the region. Closing it again does nothing. */
  @Override
  void close();
}
