package dev.tutti.gpu.cuda;

import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM;
import static jcuda.driver.CUipcMem_flags.CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_DEVICE;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_BUFFER_ID;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_CONTEXT;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_SIZE;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_START_ADDR;

import dev.tutti.TuttiException;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Optional;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUipcMemHandle;
import jcuda.driver.JCudaDriver;

/** Memory that other code or another process knows too. A refusal is a {@link TuttiException}. */
public final class ForeignMemory {
  /** The size of an IPC handle. */
  public static final int HANDLE_WORDS = 8;

  /**
   * A whole allocation of the driver.
   *
   * @param id never used again in this process, as the address may be
   */
  public record Allocation(long id, long base, long bytes) {}

  private final Context context;

  ForeignMemory(Context context) {
    this.context = context;
  }

  /** The allocation that holds an address. */
  public Allocation allocationAt(long address) {
    return new Allocation(
        attribute(CU_POINTER_ATTRIBUTE_BUFFER_ID, address),
        attribute(CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, address),
        attribute(CU_POINTER_ATTRIBUTE_RANGE_SIZE, address));
  }

  /** Why Tutti's kernels could not use an address, if that is so. */
  public Optional<String> objectionTo(long address) {
    long type;
    try {
      type = attribute(CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address);
    } catch (TuttiException e) {
      return Optional.of("is not memory that CUDA has allocated (" + e.getMessage() + ")");
    }
    if (type != CU_MEMORYTYPE_DEVICE) {
      return Optional.of("is host memory; use Span.of");
    }
    long ordinal = attribute(CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, address);
    if (ordinal != context.ordinal) {
      return Optional.of("is on GPU %d, not on %s".formatted(ordinal, context.name));
    }
    // Memory from a pool belongs to no context.
    long owner = attribute(CU_POINTER_ATTRIBUTE_CONTEXT, address);
    return owner == 0 || owner == Pointers.valueOf(context.handle)
        ? Optional.empty()
        : Optional.of("belongs to another context; call makeCurrent in place of cuCtxCreate");
  }

  /** The IPC handle of an allocation. */
  public long[] export(Allocation allocation) {
    // A handle for any other range would open without an error, and show the wrong bytes.
    CUdeviceptr base = new CUdeviceptr();
    long[] bytes = {0};
    context.call(
        "cuMemGetAddressRange",
        () -> JCudaDriver.cuMemGetAddressRange(base, bytes, Pointers.to(allocation.base)));
    if (Pointers.addressOf(base) != allocation.base) {
      throw new TuttiException(TuttiException.Kind.TRANSPORT, "it is not one allocation");
    }
    CUipcMemHandle handle = new CUipcMemHandle();
    context.call(
        "cuIpcGetMemHandle",
        () -> JCudaDriver.cuIpcGetMemHandle(handle, Pointers.to(allocation.base)));
    long[] words = new long[HANDLE_WORDS];
    bytesOf(handle).asLongBuffer().get(words);
    return words;
  }

  /** Maps another process's allocation, and returns its base here. */
  public long open(long[] words) {
    CUipcMemHandle handle = new CUipcMemHandle();
    bytesOf(handle).asLongBuffer().put(words);
    CUdeviceptr base = new CUdeviceptr();
    context.call(
        "cuIpcOpenMemHandle",
        () -> JCudaDriver.cuIpcOpenMemHandle(base, handle, CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS));
    return Pointers.addressOf(base);
  }

  /** Unmaps what {@link #open} gave. */
  public void close(long base) {
    context.call("cuIpcCloseMemHandle", () -> JCudaDriver.cuIpcCloseMemHandle(Pointers.to(base)));
  }

  /** Pins host memory, so that copies and kernels can use its address. */
  public void pin(MemorySegment memory) {
    int[] sameAddress = {0};
    int attribute = CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM;
    context.call(
        "cuDeviceGetAttribute",
        () -> JCudaDriver.cuDeviceGetAttribute(sameAddress, attribute, context.device));
    if (sameAddress[0] == 0) {
      throw new TuttiException(
          TuttiException.Kind.TRANSPORT, context.name + " cannot use the host's addresses");
    }
    Pointer start = Pointer.to(memory.asByteBuffer());
    int flags = JCudaDriver.CU_MEMHOSTREGISTER_DEVICEMAP;
    context.call(
        "cuMemHostRegister", () -> JCudaDriver.cuMemHostRegister(start, memory.byteSize(), flags));
  }

  /** The reverse of {@link #pin}. */
  public void unpin(MemorySegment memory) {
    Pointer start = Pointer.to(memory.asByteBuffer());
    context.call("cuMemHostUnregister", () -> JCudaDriver.cuMemHostUnregister(start));
  }

  // Some attributes are ints, which on a little-endian host fill the low half.
  private long attribute(int attribute, long address) {
    long[] value = {0};
    context.call(
        "cuPointerGetAttribute",
        () ->
            JCudaDriver.cuPointerGetAttribute(Pointer.to(value), attribute, Pointers.to(address)));
    return value[0];
  }

  // JCuda has no way to get a handle out of a process.
  private static ByteBuffer bytesOf(CUipcMemHandle handle) {
    try {
      Field field = CUipcMemHandle.class.getDeclaredField("reserved");
      field.setAccessible(true);
      return ByteBuffer.wrap((byte[]) field.get(handle));
    } catch (ReflectiveOperationException e) {
      throw new TuttiException(
          TuttiException.Kind.TRANSPORT, "this JCuda hides its IPC handles: " + e, e);
    }
  }
}
