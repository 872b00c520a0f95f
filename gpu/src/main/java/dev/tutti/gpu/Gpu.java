package dev.tutti.gpu;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.TuttiException.Kind;
import dev.tutti.gpu.cuda.Device;
import dev.tutti.gpu.cuda.Driver;
import dev.tutti.gpu.cuda.ForeignMemory.Allocation;
import dev.tutti.gpu.cuda.Pointers;
import dev.tutti.gpu.direct.DeviceShortcut;
import dev.tutti.gpu.memory.DeviceMemory;
import dev.tutti.gpu.memory.DeviceSpace;
import dev.tutti.spi.Unstable;
import java.util.List;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;

/**
 * One rank's GPU, and the source of spans in its memory. Every call that takes a span takes those.
 *
 * <p>Before Tutti reads or writes a span, it waits for the span's stream. Once an operation is
 * complete, all streams see its result. Like a communicator, a {@code Gpu} and its spans are for
 * one thread at a time.
 *
 * {@snippet :
 * // Not run: it needs a GPU.
 * try (Gpu gpu = Gpu.open(comm)) {
 *   Span gradient = gpu.copyOf(Span.of(new float[] {comm.rank(), 1}));
 *   comm.allreduce(gradient, Op.SUM);
 * }
 * }
 */
public final class Gpu implements AutoCloseable {
  private final PlacementTable table;
  private final Device device;
  private final DeviceShortcut shortcut;
  private final DeviceSpace space;

  private Gpu(Communicator comm, GpuOptions options) {
    table = new PlacementTable(comm, options);
    device = table.openDevice(comm);
    shortcut =
        new DeviceShortcut(device, comm.openChannel(), options.chunkBytes(), table::expectedRoute);
    space = shortcut.space();
  }

  /** {@link #open(Communicator, GpuOptions)} with the options of the system properties. */
  public static Gpu open(Communicator comm) {
    return open(comm, GpuOptions.fromSystemProperties());
  }

  /**
   * Collectively gives each rank a device, and {@linkplain #makeCurrent makes it current}. Its
   * spans serve all communicators of the rank.
   *
   * @throws TuttiException on all ranks, if one has no GPU that it can use, or a host has too few
   */
  public static Gpu open(Communicator comm, GpuOptions options) {
    if (options == null) {
      throw new TuttiException(
          Kind.INVALID_ARGUMENT, "Gpu.open on rank " + comm.rank() + ": the options are null");
    }
    Gpu gpu = new Gpu(comm, options);
    comm.barrier(); // No ticket may reach a rank that is not yet attached.
    gpu.makeCurrent();
    return gpu;
  }

  /**
   * The GPUs that this process sees. It needs no communicator.
   *
   * @throws TuttiException that says why, if there is none
   */
  public static List<DeviceInfo> devices() {
    return Driver.devices();
  }

  /** This rank's device. */
  public DeviceInfo device() {
    return table.own.device();
  }

  /** Every rank's host and device, in rank order. */
  public List<Placement> placements() {
    return table.placements;
  }

  /** Whether this rank's device is, or can read, a rank's. False if this process cannot see it. */
  public boolean reachesPeerToPeer(int rank) {
    return table.reachesPeerToPeer(checkedRank("reachesPeerToPeer", rank)).orElse(false);
  }

  /** How large messages come from a rank's device spans: what is expected, until one has come. */
  @Unstable
  public Route route(int rank) {
    return shortcut.route(checkedRank("route", rank));
  }

  /**
   * How many large messages this rank has put on a path. Only the end that chose the path counts a
   * message, so the sum over all ranks is the job's. A simulated rank chooses none.
   */
  @Unstable
  public long messagesOn(Route.Path path) {
    return shortcut.messagesOn(path);
  }

  /**
   * Makes the device's primary context the calling thread's, for the program's own CUDA calls. A
   * simulated rank can change its thread whenever it blocks, so call this just before them.
   */
  public void makeCurrent() {
    requireOpen("makeCurrent");
    device.makeCurrent();
  }

  /** Allocates zeroed elements on the default stream, until {@link #free} or {@link #close}. */
  public Span allocate(ElementType type, long length) {
    requireLength("allocate", type, length);
    Span span = space.allocate(type, length);
    if (length > 0) {
      device.zero(span.memory().address(), span.byteSize());
      device.finish();
    }
    setStream(span, JCudaDriver.CU_STREAM_LEGACY);
    return span;
  }

  /** Allocates a copy of any span. */
  public Span copyOf(Span data) {
    Span copy = allocate(data.type(), data.length());
    data.copyTo(copy);
    return copy;
  }

  /**
   * Views memory that the program has allocated in the device's primary context, on the default
   * stream. It stays the program's, which calls {@link #free} before it frees it.
   */
  public Span wrap(CUdeviceptr pointer, ElementType type, long length) {
    requireLength("wrap", type, length);
    long address = Pointers.addressOf(pointer);
    if (length > 0) {
      requireWrappable(address, type, length);
    }
    Span span = space.wrap(address, type, length);
    setStream(span, JCudaDriver.CU_STREAM_LEGACY);
    return span;
  }

  /** The pointer to a span's first element, for the program's kernels. */
  public CUdeviceptr pointer(Span span) {
    return Pointers.to(memoryOf("pointer", span).address() + span.byteOffset(0));
  }

  /**
   * Names the stream on which the program works on a span, and on all other views of the memory
   * that {@link #allocate} or {@link #wrap} gave.
   */
  public void setStream(Span span, CUstream stream) {
    if (stream == null || stream.equals(JCudaDriver.CU_STREAM_PER_THREAD)) {
      throw error(
          Kind.INVALID_ARGUMENT,
          "setStream",
          "the stream is null or per thread; use CU_STREAM_LEGACY or one from cuStreamCreate");
    }
    memoryOf("setStream", span).follow(stream);
  }

  /**
   * Frees all the memory that a span views, or ends the use of wrapped memory. If ranks have read
   * it by IPC, this waits until each has let go, which it does in any call that waits.
   *
   * @throws TuttiException if a pending request uses it
   */
  public void free(Span span) {
    shortcut.free(memoryOf("free", span));
  }

  /**
   * Frees all spans. It is not collective. It waits as {@link #free} does, but for half a second at
   * most. What a rank has not let go by then is freed when it answers, or when the process ends.
   *
   * @throws TuttiException if a pending request uses one
   */
  @Override
  public void close() {
    if (space.isOpen()) {
      shortcut.close();
    }
  }

  /** This rank's placement. */
  @Override
  public String toString() {
    return table.own.toString();
  }

  private void requireWrappable(long address, ElementType type, long length) {
    String problem = device.sharing().objectionTo(address).orElse("");
    if (problem.isEmpty()) {
      Allocation allocation = device.sharing().allocationAt(address);
      long room = allocation.base() + allocation.bytes() - address;
      if (address % type.bytes() != 0) {
        problem = "is not aligned for " + type + "s";
      } else if (length * type.bytes() > room) {
        problem = "has room for %d bytes, not for %s[%d]".formatted(room, type, length);
      } else {
        return;
      }
    }
    throw error(Kind.INVALID_ARGUMENT, "wrap", "pointer 0x%x %s".formatted(address, problem));
  }

  private void requireLength(String call, ElementType type, long length) {
    requireOpen(call);
    long longest = Long.MAX_VALUE / type.bytes();
    if (length < 0 || length > longest) {
      throw error(
          Kind.INVALID_ARGUMENT, call, "length %d is outside 0..%d".formatted(length, longest));
    }
  }

  private DeviceMemory memoryOf(String call, Span span) {
    requireOpen(call);
    if (!(span.memory() instanceof DeviceMemory memory) || !memory.space().equals(space)) {
      throw error(Kind.INVALID_ARGUMENT, call, span + " is not from this Gpu");
    }
    if (!memory.isAccessible()) {
      throw error(Kind.CLOSED, call, span + " is freed");
    }
    return memory;
  }

  private int checkedRank(String call, int rank) {
    int size = table.placements.size();
    if (rank < 0 || rank >= size) {
      throw new IllegalArgumentException(
          "Gpu.%s: rank %d is outside 0..%d".formatted(call, rank, size - 1));
    }
    return rank;
  }

  private void requireOpen(String call) {
    if (!space.isOpen()) {
      throw error(Kind.CLOSED, call, "the Gpu is closed");
    }
  }

  private TuttiException error(Kind kind, String call, String problem) {
    return new TuttiException(
        kind, "Gpu.%s on rank %d: %s".formatted(call, table.own.rank(), problem));
  }
}
