package dev.tutti.shm.protocol;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.engine.spi.Outgoing;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** A message or a target on the heap, which checks that the transport keeps to the contract. */
final class Parcel implements Outgoing {
  private static final List<ElementType> TYPES = List.of(ElementType.values());

  final byte[] bytes;
  boolean isDone;
  Runnable whenDone = () -> {};

  private final int destination;
  private final long tag;

  private Parcel(int destination, long tag, int length) {
    this.destination = destination;
    this.tag = tag;
    this.bytes = new byte[length];
  }

  static Parcel to(int destination, long tag, int length) {
    Parcel message = new Parcel(destination, tag, length);
    new Random(tag).nextBytes(message.bytes);
    return message;
  }

  static Parcel target(long length) {
    return new Parcel(-1, 0, (int) length);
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
    return bytes.length;
  }

  @Override
  public void read(long offset, MemorySegment to, long toOffset, long length) {
    assertThat(!isDone && offset % 8 == 0).isTrue();
    MemorySegment.copy(bytes, (int) offset, to, JAVA_BYTE, toOffset, (int) length);
  }

  @Override
  public void write(long offset, MemorySegment from, long fromOffset, long length) {
    assertThat(!isDone && offset % 8 == 0).isTrue();
    MemorySegment.copy(from, JAVA_BYTE, fromOffset, bytes, (int) offset, (int) length);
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
