package dev.tutti.gpu.memory;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.gpu.cuda.Device;
import dev.tutti.gpu.cuda.ForeignMemory.Allocation;
import dev.tutti.gpu.staging.PinnedPool;
import dev.tutti.gpu.staging.StagedConveyor;
import dev.tutti.gpu.staging.View;
import dev.tutti.spi.Conveyor;
import dev.tutti.spi.MemorySpace;
import dev.tutti.spi.Workspace;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;

/** One rank's memory on its GPU. */
public final class DeviceSpace implements MemorySpace {
  private static final Allocation NOTHING = new Allocation(-1, 0, 0);

  private final Device device;
  private final PinnedPool pinned;
  private final BiConsumer<Allocation, Runnable> whenUnshared;
  private final Set<DeviceMemory> owned = new HashSet<>();
  private boolean open = true;

  /**
   * Takes over a device.
   *
   * @param whenUnshared runs an action once no other process has the allocation mapped
   */
  public DeviceSpace(
      Device device, long chunkBytes, BiConsumer<Allocation, Runnable> whenUnshared) {
    this.device = device;
    this.whenUnshared = whenUnshared;
    pinned = new PinnedPool(device, chunkBytes);
  }

  /** The device. */
  public Device device() {
    return device;
  }

  /** False after {@link #close}. */
  public boolean isOpen() {
    return open;
  }

  /** New elements with any contents, and no stream. */
  public Span allocate(ElementType type, long length) {
    if (!open) {
      throw closed("allocate: " + name() + " is closed");
    }
    long bytes = length * type.bytes();
    if (bytes == 0) {
      return wrap(0, type, 0);
    }
    long address = device.allocate(bytes);
    DeviceMemory memory =
        new DeviceMemory(this, device.sharing().allocationAt(address), address, bytes);
    owned.add(memory);
    return Span.of(memory, type);
  }

  /** Views memory of this device that stays its owner's. It has no stream yet. */
  public Span wrap(long address, ElementType type, long length) {
    Allocation allocation = length == 0 ? NOTHING : device.sharing().allocationAt(address);
    return Span.of(new DeviceMemory(this, allocation, address, length * type.bytes()), type);
  }

  /** Ends the use of some memory, and frees it in due course if it is Tutti's. */
  public void free(DeviceMemory memory) {
    if (memory.isAccessible()) {
      memory.freed = true;
      release(memory);
    }
  }

  /** Frees everything, and what another process has mapped in due course. */
  public void close() {
    open = false;
    device.finish();
    pinned.close();
    List.copyOf(owned).forEach(this::release);
    device.close();
  }

  /** Waits for the program's work on a span of this space, and says where a range of it lies. */
  public View ready(Span span, long index, long count) {
    DeviceMemory memory = (DeviceMemory) span.memory();
    if (!memory.isAccessible()) {
      throw closed(span + (open ? " is freed" : " is freed, as its Gpu is closed"));
    }
    if (memory.stream != null) {
      device.await(memory.stream);
    }
    return View.of(span, index, count);
  }

  @Override
  public String name() {
    return device.name();
  }

  @Override
  public void pack(Span from, long index, long count, MemorySegment to, long toOffset) {
    try (Conveyor conveyor = conveyor(from, index, count)) {
      conveyor.read(0, to, toOffset, count * from.type().bytes());
    }
  }

  @Override
  public void unpack(MemorySegment from, long fromOffset, Span to, long index, long count) {
    try (Conveyor conveyor = conveyor(to, index, count)) {
      conveyor.write(0, from, fromOffset, count * to.type().bytes());
    }
  }

  @Override
  public Optional<Conveyor> openConveyor(Span range) {
    return pinned.hasRoom() ? Optional.of(conveyor(range, 0, range.length())) : Optional.empty();
  }

  @Override
  public OptionalLong cudaAddress(Span range) {
    View view = ready(range, 0, range.length());
    device.makeCurrent();
    return view.isContiguous() ? OptionalLong.of(view.address()) : OptionalLong.empty();
  }

  @Override
  public Workspace openWorkspace() {
    return new DeviceWorkspace(this);
  }

  private void release(DeviceMemory memory) {
    whenUnshared.accept(
        memory.allocation(),
        () -> {
          if (owned.remove(memory)) {
            // cuMemFree need not wait for the program's work, whose stream may be destroyed.
            if (memory.stream != null) {
              device.awaitAllStreams();
            }
            device.free(memory.address());
          }
        });
  }

  private Conveyor conveyor(Span span, long index, long count) {
    return new StagedConveyor(pinned, ready(span, index, count), count * span.type().bytes());
  }

  private static TuttiException closed(String problem) {
    return new TuttiException(TuttiException.Kind.CLOSED, problem);
  }
}
