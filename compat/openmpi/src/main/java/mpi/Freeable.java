package mpi;

/** Something that a program gives back to MPI. */
public interface Freeable {
  void free() throws MPIException;
}
