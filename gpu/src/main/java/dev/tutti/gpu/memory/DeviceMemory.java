package dev.tutti.gpu.memory;

import dev.tutti.gpu.cuda.ForeignMemory.Allocation;
import dev.tutti.spi.Memory;
import jcuda.driver.CUstream;
import org.jspecify.annotations.Nullable;

/** A range of a GPU's memory, which Tutti has allocated or the program has lent. */
public final class DeviceMemory implements Memory {
  /** Where the program queues its work on this memory. Tutti's own scratch has none. */
  @Nullable CUstream stream;

  boolean freed;

  private final DeviceSpace space;
  private final Allocation allocation;
  private final long address;
  private final long bytes;

  DeviceMemory(DeviceSpace space, Allocation allocation, long address, long bytes) {
    this.space = space;
    this.allocation = allocation;
    this.address = address;
    this.bytes = bytes;
  }

  /** The driver's allocation that this is part of. */
  public Allocation allocation() {
    return allocation;
  }

  /** Names the stream whose work comes before Tutti's. */
  public void follow(CUstream programStream) {
    stream = programStream;
  }

  @Override
  public DeviceSpace space() {
    return space;
  }

  @Override
  public long byteSize() {
    return bytes;
  }

  @Override
  public long address() {
    return address;
  }

  // A process has one address space for all its devices.
  @Override
  public boolean sharesAddressesWith(Memory other) {
    return other instanceof DeviceMemory;
  }

  @Override
  public boolean isAccessible() {
    return !freed && space.isOpen();
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }
}
