/** Runs programs that were written for Open MPI's Java bindings. */
@org.jspecify.annotations.NullMarked
module dev.tutti.compat.openmpi {
  requires transitive dev.tutti;
  requires dev.tutti.compat;
  requires static org.jspecify;

  exports mpi;
}
