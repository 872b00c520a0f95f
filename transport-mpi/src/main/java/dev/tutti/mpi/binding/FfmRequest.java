package dev.tutti.mpi.binding;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.tutti.ElementType;
import dev.tutti.Op;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** An {@code MPI_Request} in native memory, followed by the flag that a test sets. */
final class FfmRequest implements MpiRequest {
  private static final int FLAG_OFFSET = 8;

  private final FfmBinding mpi;
  private final Library library;
  private final long comm;
  private final long byteType;
  private final long statusIgnore;
  private final MemorySegment cell = Arena.global().allocate(FLAG_OFFSET + Long.BYTES, Long.BYTES);
  private final long request = cell.address();

  FfmRequest(FfmBinding mpi, long comm) {
    this.mpi = mpi;
    this.library = mpi.library;
    this.comm = comm;
    byteType = mpi.byteType;
    statusIgnore = library.abi.statusIgnore();
  }

  @Override
  public void send(long address, int bytes, int destination, int tag) {
    library.check("MPI_Isend", post(mpi.isend, address, bytes, destination, tag));
  }

  @Override
  public void sendSynchronously(long address, int bytes, int destination, int tag) {
    library.check("MPI_Issend", post(mpi.issend, address, bytes, destination, tag));
  }

  @Override
  public void receive(long address, int bytes, int source, int tag) {
    library.check("MPI_Irecv", post(mpi.irecv, address, bytes, source, tag));
  }

  @Override
  public void prepareReceive(long address, int bytes, int tag) {
    int source = library.abi.anySource();
    library.call("MPI_Recv_init", address, bytes, byteType, source, tag, comm, request);
  }

  @Override
  public void start() {
    library.check("MPI_Start", Downcalls.call(mpi.start, request, 0, 0));
  }

  @Override
  public boolean test() {
    library.check(
        "MPI_Test", Downcalls.call(mpi.test, request, request + FLAG_OFFSET, statusIgnore));
    return cell.get(JAVA_INT, FLAG_OFFSET) != 0;
  }

  @Override
  public void cancel() {
    library.call("MPI_Cancel", request);
  }

  @Override
  public void free() {
    library.call("MPI_Request_free", request);
  }

  @Override
  public void barrier() {
    library.call("MPI_Ibarrier", comm, request);
  }

  @Override
  public void broadcast(long address, int bytes, int root) {
    library.call("MPI_Ibcast", address, bytes, byteType, root, comm, request);
  }

  @Override
  public void allgather(long address, int blockBytes) {
    exchange("MPI_Iallgather", library.abi.inPlace(), address, blockBytes);
  }

  @Override
  public void alltoall(long from, long to, int blockBytes) {
    exchange("MPI_Ialltoall", from, to, blockBytes);
  }

  @Override
  public void allreduce(long address, int count, ElementType type, Op.Kind op) {
    long inPlace = library.abi.inPlace();
    long typeHandle = library.handle(type.name());
    long opHandle = library.handle(MpiReduction.nameOf(op));
    library.call("MPI_Iallreduce", inPlace, address, count, typeHandle, opHandle, comm, request);
  }

  private void exchange(String function, long from, long to, int bytes) {
    library.call(function, from, bytes, byteType, to, bytes, byteType, comm, request);
  }

  private int post(MemorySegment function, long address, int bytes, int peer, int tag) {
    return Downcalls.call(function, address, bytes, byteType, peer, tag, comm, request, 0);
  }
}
