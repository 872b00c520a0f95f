package dev.tutti.mpi.binding;

import dev.tutti.ElementType;
import dev.tutti.Op;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Holds the latest {@code mpi.Request}. */
final class JarRequest implements MpiRequest {
  private final JarBinding mpi;
  private final JarClasses jar;
  private final Object comm;
  private final Object byteType;
  private final int ranks;
  private Object request;

  // A holder mostly meets the same memory again.
  private long viewAddress;
  private ByteBuffer view = ByteBuffer.allocateDirect(0);

  JarRequest(JarBinding mpi, Object comm, int ranks) {
    this.mpi = mpi;
    this.jar = mpi.jar;
    this.comm = comm;
    this.ranks = ranks;
    byteType = mpi.byteType;
    request = jar.constant("REQUEST_NULL");
  }

  @Override
  public void send(long address, int bytes, int destination, int tag) {
    post("Comm.iSend", mpi.isend, view(address, bytes), bytes, destination, tag);
  }

  @Override
  public void sendSynchronously(long address, int bytes, int destination, int tag) {
    post("Comm.isSend", mpi.issend, view(address, bytes), bytes, destination, tag);
  }

  @Override
  public void receive(long address, int bytes, int source, int tag) {
    post("Comm.iRecv", mpi.irecv, view(address, bytes), bytes, source, tag);
  }

  @Override
  public void prepareReceive(long address, int bytes, int tag) {
    Object source = jar.constant("ANY_SOURCE");
    request = jar.ask(comm, "recvInit", view(address, bytes), bytes, byteType, source, tag);
  }

  @Override
  public void start() {
    try {
      mpi.start.invokeExact(request);
    } catch (Throwable e) {
      throw JarClasses.translate("Prequest.start", e);
    }
  }

  @Override
  public boolean test() {
    try {
      return (boolean) mpi.test.invokeExact(request);
    } catch (Throwable e) {
      throw JarClasses.translate("Request.test", e);
    }
  }

  @Override
  public void cancel() {
    jar.call("Request", "cancel", request);
  }

  @Override
  public void free() {
    jar.call("Request", "free", request);
  }

  @Override
  public void barrier() {
    request = jar.ask(comm, "iBarrier");
  }

  @Override
  public void broadcast(long address, int bytes, int root) {
    request = jar.ask(comm, "iBcast", view(address, bytes), bytes, byteType, root);
  }

  @Override
  public void allgather(long address, int blockBytes) {
    request = jar.ask(comm, "iAllGather", view(address, blockBytes * ranks), blockBytes, byteType);
  }

  @Override
  public void alltoall(long from, long to, int blockBytes) {
    ByteBuffer input = view(from, blockBytes * ranks);
    ByteBuffer output = view(to, blockBytes * ranks);
    request = jar.ask(comm, "iAllToAll", input, blockBytes, byteType, output, blockBytes, byteType);
  }

  @Override
  public void allreduce(long address, int count, ElementType type, Op.Kind op) {
    ByteBuffer data = view(address, count * type.bytes());
    Object mpiOp = jar.constant(MpiReduction.nameOf(op));
    request = jar.ask(comm, "iAllReduce", data, count, jar.constant(type.name()), mpiOp);
  }

  private void post(String name, MethodHandle method, Object data, int bytes, int peer, int tag) {
    try {
      request = (Object) method.invokeExact(comm, data, bytes, byteType, peer, tag);
    } catch (Throwable e) {
      throw JarClasses.translate(name, e);
    }
  }

  /** A buffer that starts at the address, because the jar ignores a buffer's position. */
  @SuppressWarnings("restricted")
  private ByteBuffer view(long address, int bytes) {
    if (address != viewAddress || bytes > view.capacity()) {
      viewAddress = address;
      view = MemorySegment.ofAddress(address).reinterpret(bytes).asByteBuffer();
      view.order(ByteOrder.nativeOrder());
    }
    return view;
  }
}
