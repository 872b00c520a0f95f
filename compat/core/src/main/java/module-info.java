/** What the two dialects of {@code mpi.*} share. It has no public API. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The dialects are built after this module.
module dev.tutti.compat {
  requires transitive dev.tutti;
  requires static org.jspecify;

  exports dev.tutti.compat.buffer to
      dev.tutti.compat.mpj,
      dev.tutti.compat.openmpi;
  exports dev.tutti.compat.call to
      dev.tutti.compat.mpj,
      dev.tutti.compat.openmpi;
  exports dev.tutti.compat.comm to
      dev.tutti.compat.mpj,
      dev.tutti.compat.openmpi;
  exports dev.tutti.compat.datatype to
      dev.tutti.compat.mpj,
      dev.tutti.compat.openmpi;
  exports dev.tutti.compat.error to
      dev.tutti.compat.mpj,
      dev.tutti.compat.openmpi;
  exports dev.tutti.compat.group to
      dev.tutti.compat.mpj,
      dev.tutti.compat.openmpi;
  exports dev.tutti.compat.op to
      dev.tutti.compat.mpj,
      dev.tutti.compat.openmpi;
  exports dev.tutti.compat.request to
      dev.tutti.compat.mpj,
      dev.tutti.compat.openmpi;
  exports dev.tutti.compat.topology to
      dev.tutti.compat.mpj,
      dev.tutti.compat.openmpi;
}
