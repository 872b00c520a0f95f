package dev.tutti.mpi.binding;

import java.util.function.Supplier;

/**
 * A communicator of all ranks, whose errors are returned rather than fatal.
 *
 * @param requests makes a binding's requests on this communicator
 */
public record MpiCommunicator(int rank, int size, Supplier<MpiRequest> requests) {
  /** A holder for one operation at a time. It lives as long as the process, so reuse it. */
  public MpiRequest newRequest() {
    return requests.get();
  }
}
