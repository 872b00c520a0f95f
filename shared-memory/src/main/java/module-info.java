/**
 * Rings, a shared heap and a framed protocol between the processes of one machine. It has no public
 * API.
 */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The transports are built after this module.
module dev.tutti.sharedmemory {
  requires transitive dev.tutti.engine;
  requires static org.jspecify;

  exports dev.tutti.sharedmemory.channel to
      dev.tutti.mpi,
      dev.tutti.shm;
  exports dev.tutti.sharedmemory.control to
      dev.tutti.mpi,
      dev.tutti.shm;
  exports dev.tutti.sharedmemory.heap to
      dev.tutti.mpi,
      dev.tutti.shm;
  exports dev.tutti.sharedmemory.protocol to
      dev.tutti.mpi,
      dev.tutti.shm;
  exports dev.tutti.sharedmemory.ring to
      dev.tutti.mpi,
      dev.tutti.shm;
}
