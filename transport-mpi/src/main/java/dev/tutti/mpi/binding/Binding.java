package dev.tutti.mpi.binding;

/** A way to call MPI. Every failure is a {@code TuttiException} with MPI's own text. */
public interface Binding {
  /** The name that the setting {@code tutti.mpi.binding} has for it. */
  String name();

  /**
   * Initialises MPI for calls from any one thread at a time. The world communicator then returns
   * its errors, because Open MPI raises some there that belong to another.
   */
  void initialize();

  /** {@code MPI_COMM_WORLD}. */
  MpiCommunicator world();

  /** The intracommunicator that has this Fortran handle. */
  MpiCommunicator ofFortranHandle(int handle);

  /** Finalises MPI, on the thread that initialised it. */
  void finalizeMpi();
}
