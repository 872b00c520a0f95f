package dev.tutti;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpanTest {
  private static final int LENGTH = 64;

  /** A slice of a strided view of a slice, and the array indices that it stands for. */
  record View(int offset, int block, int count, int stride, int skip) {
    Span of(int[] array) {
      Span strided = Span.of(array).slice(offset, LENGTH - offset).strided(count, block, stride);
      return strided.slice(skipped(), strided.length() - skipped());
    }

    int[] indices() {
      return IntStream.range(skipped(), block * count)
          .map(i -> offset + i / block * stride + i % block)
          .toArray();
    }

    private int skipped() {
      return Math.min(skip, block * count);
    }
  }

  @Provide
  Arbitrary<View> views() {
    Arbitrary<Integer> small = Arbitraries.integers().between(0, 4);
    return Combinators.combine(Arbitraries.integers().between(0, 20), small, small, small, small)
        .as((offset, block, count, gap, skip) -> new View(offset, block, count, block + gap, skip));
  }

  @Property
  void aViewHoldsTheElementsItNames(@ForAll("views") View view) {
    Span span = view.of(counting());
    assertThat(span.toIntArray()).isEqualTo(view.indices());
    assertThat(IntStream.range(0, (int) span.length()).map(span::getInt).toArray())
        .isEqualTo(view.indices());
  }

  @Property
  void spansOverlapExactlyWhenTheyShareAnElement(@ForAll("views") View a, @ForAll("views") View b) {
    int[] array = counting();
    boolean shared =
        Arrays.stream(a.indices()).anyMatch(i -> Arrays.binarySearch(b.indices(), i) >= 0);
    assertThat(a.of(array).overlaps(b.of(array))).isEqualTo(shared);
    assertThat(a.of(array).overlaps(b.of(counting()))).isFalse();
  }

  @Property
  void copyingWithinOneArrayReadsBeforeItWrites(
      @ForAll("views") View from, @ForAll("views") View to) {
    int[] array = counting();
    int[] expected = counting();
    int length = Math.min(from.indices().length, to.indices().length);
    for (int i = 0; i < length; i++) {
      expected[to.indices()[i]] = from.indices()[i];
    }
    from.of(array).slice(0, length).copyTo(to.of(array));
    assertThat(array).isEqualTo(expected);
  }

  @Test
  void overlapIsSeenAcrossKindsOfView() {
    double[] array = new double[4];
    Span tail = Span.of(DoubleBuffer.wrap(array).position(2));
    assertThat(tail.overlaps(Span.of(array).slice(0, 3))).isTrue();
    assertThat(tail.overlaps(Span.of(MemorySegment.ofArray(array), ElementType.BYTE).slice(0, 16)))
        .isFalse();
  }

  @Test
  void aBufferIsViewedFromPositionToLimit() {
    for (ByteBuffer bytes : List.of(ByteBuffer.allocate(40), ByteBuffer.allocateDirect(40))) {
      DoubleBuffer buffer =
          bytes.order(ByteOrder.nativeOrder()).asDoubleBuffer().put(new double[] {0, 1, 2, 3, 4});
      Span span = Span.of(buffer.position(1).limit(3));
      span.setDouble(1, 9);
      assertThat(span.toDoubleArray()).containsExactly(1, 9);
      assertThat(buffer.get(2)).isEqualTo(9);
      assertThat(buffer.position()).isEqualTo(1);
    }
  }

  @Test
  void theOtherByteOrderIsRefusedUnlessElementsAreBytes() {
    ByteOrder other =
        ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN)
            ? ByteOrder.LITTLE_ENDIAN
            : ByteOrder.BIG_ENDIAN;
    ByteBuffer bytes = ByteBuffer.allocate(8).order(other);
    assertThat(Span.of(bytes).length()).isEqualTo(8);
    assertThatThrownBy(() -> Span.of(bytes.asIntBuffer()))
        .hasMessageContainingAll(other.toString(), "nativeOrder");
    assertThatThrownBy(() -> Span.of(bytes, ElementType.LONG)).hasMessageContaining("nativeOrder");
  }

  @Property
  void oneElementMovesWithItsBitsAndNoOthers(
      @ForAll ElementType type,
      @ForAll ElementType fromArray,
      @ForAll ElementType toArray,
      @ForAll @Size(32) byte[] bytes) {
    int size = type.bytes();
    // A provider may view an array's memory as another type.
    Span from = Span.of(Span.zeros(fromArray, 32 / fromArray.bytes()).memory(), type);
    from.segment().copyFrom(MemorySegment.ofArray(bytes));
    byte[] expected = new byte[32];
    System.arraycopy(bytes, size, expected, size, size);

    Span copied = Span.of(Span.zeros(toArray, 32 / toArray.bytes()).memory(), type);
    from.slice(1, 1).copyTo(copied.slice(1, 1));
    assertThat(copied.segment().toArray(JAVA_BYTE)).isEqualTo(expected);

    Span unpacked = Span.of(Span.zeros(toArray, 32 / toArray.bytes()).memory(), type);
    MemorySegment unaligned = Arena.ofAuto().allocate(3L + size);
    from.memory().space().pack(from, 1, 1, unaligned, 3);
    unpacked.memory().space().unpack(unaligned, 3, unpacked, 1, 1);
    assertThat(unpacked.segment().toArray(JAVA_BYTE)).isEqualTo(expected);
  }

  @Test
  void indicesAreLongs(@TempDir Path scratch) throws IOException {
    // A sparse file, as only its ends are used.
    try (Arena arena = Arena.ofConfined();
        FileChannel file =
            FileChannel.open(scratch.resolve("long"), CREATE_NEW, SPARSE, READ, WRITE)) {
      long length = (1L << 31) + 16;
      Span span = Span.of(file.map(MapMode.READ_WRITE, 0, length, arena), ElementType.BYTE);
      span.slice(length - 4, 4).setByte(3, (byte) 5);
      assertThat(span.strided(2, 1, length - 1).toByteArray()).containsExactly(0, 5);
      assertThatThrownBy(span::toByteArray).hasMessageContaining("longest array");
    }
  }

  @Test
  void badViewsNameTheirValuesAndLimits() {
    Span span = Span.of(new long[10]);
    assertThatThrownBy(() -> span.slice(8, 3))
        .hasMessageContainingAll("offset 8", "length 3", "long[10]");
    assertThatThrownBy(() -> span.slice(Long.MAX_VALUE, 2)).hasMessageContaining("long[10]");
    assertThatThrownBy(() -> span.strided(3, 2, 5))
        .hasMessageContainingAll("3 blocks of 2 at stride 5", "long[10]");
    assertThatThrownBy(() -> span.strided(3, 1, Long.MAX_VALUE)).hasMessageContaining("long[10]");
    assertThatThrownBy(() -> span.strided(2, 3, 2)).hasMessageContaining("stride 2");

    assertThatThrownBy(() -> span.getDouble(0)).hasMessage("long[10] does not hold doubles");
    assertThatThrownBy(() -> span.slice(0, 2).getLong(2))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> span.copyTo(Span.of(new long[9])))
        .hasMessageContainingAll("long[10]", "long[9]");
    assertThatThrownBy(() -> Span.of(MemorySegment.ofArray(new byte[7]), ElementType.INT))
        .hasMessageContaining("7 bytes");
    assertThatThrownBy(() -> Blocks.of(span, 4, 7))
        .hasMessageContainingAll("rank 1", "count 7", "offset 4", "long[10]");
  }

  private static int[] counting() {
    return IntStream.range(0, LENGTH).toArray();
  }
}
