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
  public MpiCommunicator world() {
    return communicator(library.handle("COMM_WORLD"));
  }

  @Override
  public MpiCommunicator ofFortranHandle(int fortranHandle) {
    long handle = library.fromFortran(fortranHandle);
    if (handle == 0
        || handle == library.handle("COMM_NULL")
        || library.askInt("MPI_Comm_test_inter", handle) != 0) {
      throw Library.failure(
          "MPI_Comm_f2c", fortranHandle + " is not the Fortran handle of an intracommunicator");
    }
    return communicator(handle);
  }

  @Override
  public void finalizeMpi() {
    library.call("MPI_Finalize");
  }

  private MpiCommunicator communicator(long handle) {
    return new FfmCommunicator(
        this,
        handle,
        library.askInt("MPI_Comm_rank", handle),
        library.askInt("MPI_Comm_size", handle));
  }

  private MpiCommunicator derive(String function, long... arguments) {
    long handle = library.askHandle(function, arguments);
    returnErrorsOf(handle);
    return communicator(handle);
  }

  private void returnErrorsOf(long comm) {
    library.call("MPI_Comm_set_errhandler", comm, library.handle("ERRORS_RETURN"));
  }

  private record FfmCommunicator(FfmBinding mpi, long handle, int rank, int size)
      implements MpiCommunicator {
    @Override
    public MpiRequest newRequest() {
      return new FfmRequest(mpi, handle);
    }

    @Override
    public MpiCommunicator duplicate() {
      return mpi.derive("MPI_Comm_dup", handle);
    }

    @Override
    public MpiCommunicator split(int color) {
      return mpi.derive("MPI_Comm_split", handle, color, rank);
    }
  }
}
