package dev.tutti.sharedmemory.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.SharedMemory;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** A message or a target, which checks that the transport keeps to the contract. */
final class Parcel implements Outgoing {
  private static final List<ElementType> TYPES = List.of(ElementType.values());

  MemorySegment bytes;
  long copiedBytes;
  boolean isDone;
  Runnable whenDone = () -> {};

  private final int destination;
  private final long tag;

  private Parcel(int destination, long tag, int length) {
    this.destination = destination;
    this.tag = tag;
    this.bytes = MemorySegment.ofArray(new byte[length]);
  }

  static Parcel to(int destination, long tag, int length) {
    Parcel message = new Parcel(destination, tag, length);
    byte[] contents = new byte[length];
    new Random(tag).nextBytes(contents);
    message.bytes = MemorySegment.ofArray(contents);
    return message;
  }

  static Parcel target(long length) {
    return new Parcel(-1, 0, (int) length);
  }

  /** Moves the bytes to shared memory, if there is room. */
  void share(SharedMemory heap) {
    heap.allocate(byteSize() + 8).ifPresent(room -> bytes = room.asSlice(8).copyFrom(bytes));
  }

  @Override
  public long address() {
    return bytes.isNative() ? bytes.address() : 0;
  }

  @Override
  public boolean isAwaited() {
    return true;
  }

  @Override
  public int destination() {
    return destination;
  }

  @Override
  public long context() {
    return ~tag;
  }

  @Override
  public long tag() {
    return tag;
  }

  @Override
  public ElementType type() {
    return TYPES.get(Math.floorMod(tag, TYPES.size()));
  }

  @Override
  public long byteSize() {
    return bytes.byteSize();
  }

  @Override
  public void read(long offset, MemorySegment to, long toOffset, long length) {
    assertThat(!isDone && offset % 8 == 0).isTrue();
    MemorySegment.copy(bytes, offset, to, toOffset, length);
    copiedBytes += length;
  }

  @Override
  public void write(long offset, MemorySegment from, long fromOffset, long length) {
    assertThat(!isDone && offset % 8 == 0).isTrue();
    MemorySegment.copy(from, fromOffset, bytes, offset, length);
    copiedBytes += length;
  }

  @Override
  public Optional<MemorySegment> nativeSegment() {
    return Optional.empty();
  }

  @Override
  public void done() {
    assertThat(isDone).isFalse();
    isDone = true;
    whenDone.run();
  }
}
