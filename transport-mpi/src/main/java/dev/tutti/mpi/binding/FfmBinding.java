package dev.tutti.mpi.binding;

import java.lang.foreign.MemorySegment;

/** Calls {@code libmpi} through {@code java.lang.foreign}. */
public final class FfmBinding implements Binding {
  final Library library;
  final long byteType;

  // Looked up once, as every message needs some of them.
  final MemorySegment isend;
  final MemorySegment issend;
  final MemorySegment irecv;
  final MemorySegment start;
  final MemorySegment test;

  /** Does not initialise MPI. */
  public FfmBinding(Library library) {
    this.library = library;
    byteType = library.handle("BYTE");
    isend = library.function("MPI_Isend");
    issend = library.function("MPI_Issend");
    irecv = library.function("MPI_Irecv");
    start = library.function("MPI_Start");
    test = library.function("MPI_Test");
  }

  @Override
  public String name() {
    return "ffm";
  }

  @Override
  public void initialize() {
    var _ = library.askInt("MPI_Init_thread", 0, 0, library.abi.threadSerialized());
    returnErrorsOf(library.handle("COMM_WORLD"));
  }

  @Override
  public MpiCommunicator duplicateWorld() {
    long handle = library.askHandle("MPI_Comm_dup", library.handle("COMM_WORLD"));
    returnErrorsOf(handle);
    int rank = library.askInt("MPI_Comm_rank", handle);
    int size = library.askInt("MPI_Comm_size", handle);
    return new MpiCommunicator(rank, size, () -> new FfmRequest(this, handle));
  }

  @Override
  public void finalizeMpi() {
    library.call("MPI_Finalize");
  }

  private void returnErrorsOf(long comm) {
    library.call("MPI_Comm_set_errhandler", comm, library.handle("ERRORS_RETURN"));
  }
}
