package dev.tutti.mpi.binding;

/** A communicator. The errors of one that Tutti has made are returned rather than fatal. */
public interface MpiCommunicator {
  int rank();

  int size();

  /** A holder for one operation at a time. It lives as long as the process, so reuse it. */
  MpiRequest newRequest();

  /** {@code MPI_Comm_dup}. */
  MpiCommunicator duplicate();

  /** {@code MPI_Comm_split}, which keeps the order of the ranks. */
  MpiCommunicator split(int color);
}
