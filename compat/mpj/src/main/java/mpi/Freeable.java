package mpi;

/** What MPJ Express lets a program free. Here the garbage collector does that. */
interface Freeable {
  void free();
}
