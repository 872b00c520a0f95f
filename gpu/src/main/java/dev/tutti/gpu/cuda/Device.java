package dev.tutti.gpu.cuda;

import static jcuda.driver.CUevent_flags.CU_EVENT_DISABLE_TIMING;
import static jcuda.driver.CUstream_flags.CU_STREAM_NON_BLOCKING;

import dev.tutti.TuttiException;
import dev.tutti.gpu.staging.CopyEngine;
import dev.tutti.gpu.staging.View;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;

/**
 * One rank's use of a GPU. Its work goes to a stream of its own, which no other stream waits for.
 */
public final class Device implements CopyEngine {
  private final Context context;
  private final CUstream stream = new CUstream();
  private final Kernels kernels;
  private final ForeignMemory sharing;

  /** Opens the device with that ordinal. */
  public Device(int ordinal, int rank) {
    Driver.requireCapable(ordinal);
    context = new Context(ordinal, rank);
    context.call(
        "cuStreamCreate", () -> JCudaDriver.cuStreamCreate(stream, CU_STREAM_NON_BLOCKING));
    kernels = new Kernels(context, stream);
    sharing = new ForeignMemory(context);
  }

  /** Such as "GPU 0 of rank 3". */
  public String name() {
    return context.name;
  }

  /** What computes on it. */
  public Kernels kernels() {
    return kernels;
  }

  /** What shares its memory with other code and other processes. */
  public ForeignMemory sharing() {
    return sharing;
  }

  /** Makes its context the calling thread's. */
  public void makeCurrent() {
    context.makeCurrent();
  }

  /** The address of new memory with any contents. The size is above 0. */
  public long allocate(long bytes) {
    CUdeviceptr pointer = new CUdeviceptr();
    Optional<String> problem =
        context.attempt("cuMemAlloc", () -> JCudaDriver.cuMemAlloc(pointer, bytes));
    if (problem.isEmpty()) {
      return Pointers.addressOf(pointer);
    }
    if (!problem.get().endsWith("CUDA_ERROR_OUT_OF_MEMORY")) {
      throw new TuttiException(TuttiException.Kind.TRANSPORT, problem.get());
    }
    long[] free = {0};
    long[] total = {0};
    context.call("cuMemGetInfo", () -> JCudaDriver.cuMemGetInfo(free, total));
    throw new TuttiException(
        TuttiException.Kind.INVALID_STATE,
        "allocate: %s is out of memory: %d bytes are wanted, and %d of %d are free"
            .formatted(name(), bytes, free[0], total[0]));
  }

  /** Frees what {@link #allocate} gave. */
  public void free(long address) {
    context.call("cuMemFree", () -> JCudaDriver.cuMemFree(Pointers.to(address)));
  }

  /** Queues the zeroing of a range. */
  public void zero(long address, long bytes) {
    context.call(
        "cuMemsetD8Async",
        () -> JCudaDriver.cuMemsetD8Async(Pointers.to(address), (byte) 0, bytes, stream));
  }

  /** Waits for all that Tutti has queued. */
  public void finish() {
    await(stream);
  }

  /** Waits for all that is queued on a stream. */
  public void await(CUstream queue) {
    context.call("cuStreamSynchronize", () -> JCudaDriver.cuStreamSynchronize(queue));
  }

  /** Waits for all that anyone has queued in its context. */
  public void awaitAllStreams() {
    context.call("cuCtxSynchronize", JCudaDriver::cuCtxSynchronize);
  }

  /** Frees the stream. */
  public void close() {

    context.call("cuStreamDestroy", () -> JCudaDriver.cuStreamDestroy(stream));
  }

  @Override
  public MemorySegment allocatePinned(long bytes) {
    Pointer pinned = new Pointer();
    // With unified addressing, kernels reach it by the host's address.
    context.call("cuMemHostAlloc", () -> JCudaDriver.cuMemHostAlloc(pinned, bytes, 0));
    return MemorySegment.ofBuffer(pinned.getByteBuffer(0, bytes));
  }

  @Override
  public void freePinned(MemorySegment pinned) {
    context.call("cuMemFreeHost", () -> JCudaDriver.cuMemFreeHost(Pointers.to(pinned.address())));
  }

  @Override
  public void copy(View from, View to, long bytes) {
    if (!from.isContiguous() || !to.isContiguous()) {
      kernels.copy(from, to, bytes / to.elementBytes());
    } else if (bytes > 0) {
      CUdeviceptr source = Pointers.to(from.address());
      CUdeviceptr target = Pointers.to(to.address());
      context.call("cuMemcpyAsync", () -> JCudaDriver.cuMemcpyAsync(target, source, bytes, stream));
    }
  }

  @Override
  public Marker newMarker() {
    CUevent event = new CUevent();
    context.call("cuEventCreate", () -> JCudaDriver.cuEventCreate(event, CU_EVENT_DISABLE_TIMING));
    return new Marker() {
      private boolean reached = true;

      @Override
      public void place() {
        reached = false;
        context.call("cuEventRecord", () -> JCudaDriver.cuEventRecord(event, stream));
      }

      @Override
      public void await() {
        if (!reached) {
          context.call("cuEventSynchronize", () -> JCudaDriver.cuEventSynchronize(event));
          reached = true;
        }
      }

      @Override
      public void destroy() {
        context.call("cuEventDestroy", () -> JCudaDriver.cuEventDestroy(event));
      }
    };
  }
}
