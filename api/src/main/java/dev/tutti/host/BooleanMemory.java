package dev.tutti.host;

import dev.tutti.spi.Memory;
import dev.tutti.spi.MemorySpace;

/** A {@code boolean[]}, seen as bytes of 0 and 1. */
public final class BooleanMemory implements Memory {
  final boolean[] array;

  public BooleanMemory(boolean[] array) {
    this.array = array;
  }

  @Override
  public MemorySpace space() {
    return BooleanSpace.INSTANCE;
  }

  @Override
  public long byteSize() {
    return array.length;
  }

  @Override
  public long address() {
    return 0;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Arrays are told apart by identity.
  public boolean sharesAddressesWith(Memory other) {
    return other instanceof BooleanMemory booleans && booleans.array == array;
  }

  @Override
  public boolean isAccessible() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }
}
