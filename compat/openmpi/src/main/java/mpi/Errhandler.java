package mpi;

/** What a communicator does about an error: end the job, or throw an {@link MPIException}. */
public final class Errhandler {
  final boolean isFatal;

  Errhandler(boolean isFatal) {
    this.isFatal = isFatal;
  }
}
