package dev.tutti.mpi.binding;

import dev.tutti.ElementType;
import dev.tutti.Op;

/**
 * Starts and tests one non-blocking operation at a time. Buffers are addresses of native memory,
 * which the caller keeps alive until {@link #test} is true.
 */
public interface MpiRequest {
  /** {@code MPI_Isend}. */
  void send(long address, int bytes, int destination, int tag);

  /** {@code MPI_Issend}, which is complete only when a receive has matched it. */
  void sendSynchronously(long address, int bytes, int destination, int tag);

  /** {@code MPI_Irecv}. */
  void receive(long address, int bytes, int source, int tag);

  /** {@code MPI_Recv_init} for any source. The holder then serves only for {@link #start}. */
  void prepareReceive(long address, int bytes, int tag);

  /** {@code MPI_Start}. */
  void start();

  /** {@code MPI_Test}. Once that is true, the next operation can start. */
  boolean test();

  /** {@code MPI_Cancel}. The operation must still be tested. */
  void cancel();

  /** {@code MPI_Request_free}, for a prepared receive. */
  void free();

  /** {@code MPI_Ibarrier}. */
  void barrier();

  /** {@code MPI_Ibcast}. */
  void broadcast(long address, int bytes, int root);

  /** {@code MPI_Iallgather}, in place. */
  void allgather(long address, int blockBytes);

  /** {@code MPI_Ialltoall}. */
  void alltoall(long from, long to, int blockBytes);

  /** {@code MPI_Iallreduce}, in place, with a type and op that {@link MpiReduction} allows. */
  void allreduce(long address, int count, ElementType type, Op.Kind op);
}
