package dev.tutti.host;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.Span;
import java.lang.foreign.MemorySegment;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds gathers and scatters between views of arrays to a copy of one element at a time. */
class HostIndexingTest {
  @Property(tries = 500, seed = "1")
  void movesTheNamedElementsAndNothingElse(
      @ForAll ElementType type, @ForAll boolean gathers, @ForAll long seed) {
    Random random = new Random(seed);
    Span wholeData = noise(type, random);
    Span wholePacked = noise(type, random);
    Span data = view(wholeData, random);
    Span packed = view(wholePacked, random);
    int count = random.nextInt(10);
    int skipped = random.nextInt(2);
    int[] listed = random.ints(0, 20).distinct().limit(skipped + count).toArray();
    Span indices = Span.of(listed).slice(skipped, count);
    int start = random.nextInt(10);

    byte[] dataBytes = bytesOf(wholeData);
    byte[] packedBytes = bytesOf(wholePacked);
    for (int i = 0; i < count; i++) {
      int dataAt = (int) data.byteOffset(indices.getInt(i));
      int packedAt = (int) packed.byteOffset(start + i);
      if (gathers) {
        System.arraycopy(dataBytes, dataAt, packedBytes, packedAt, type.bytes());
      } else {
        System.arraycopy(packedBytes, packedAt, dataBytes, dataAt, type.bytes());
      }
    }

    try (HostWorkspace workspace = new HostWorkspace()) {
      if (gathers) {
        workspace.gather(data, indices, packed, start, 1);
      } else {
        workspace.scatter(packed, start, indices, data, 1);
      }
    }
    assertThat(bytesOf(wholeData)).isEqualTo(dataBytes);
    assertThat(bytesOf(wholePacked)).isEqualTo(packedBytes);
  }

  private static Span noise(ElementType type, Random random) {
    Span span = Span.zeros(type, 50);
    byte[] bytes = new byte[(int) span.byteSize()];
    random.nextBytes(bytes);
    span.segment().copyFrom(MemorySegment.ofArray(bytes));
    return span;
  }

  private static Span view(Span whole, Random random) {
    return whole.slice(random.nextInt(10), 40).strided(20, 1, random.nextInt(4) == 0 ? 2 : 1);
  }

  private static byte[] bytesOf(Span span) {
    return span.segment().toArray(JAVA_BYTE);
  }
}
