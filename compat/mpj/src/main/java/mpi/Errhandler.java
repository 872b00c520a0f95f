package mpi;

/** What is done about an error: end the job, or throw an {@link MPIException}. */
public class Errhandler {
  final boolean isFatal;

  Errhandler(boolean isFatal) {
    this.isFatal = isFatal;
  }
}
