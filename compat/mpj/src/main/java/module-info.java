/** Runs programs that were written for mpiJava or MPJ Express. */
@org.jspecify.annotations.NullMarked
module dev.tutti.compat.mpj {
  requires transitive dev.tutti;
  requires dev.tutti.compat;
  requires static org.jspecify;

  exports mpi;
  exports mpjbuf;
  exports mpjdev;
}
