package dev.tutti.host;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Random;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Holds every pairing of memory kinds and layouts to a copy of one element at a time. */
class StridedCopyTest {
  enum Kind {
    ARRAY,
    NATIVE,
    HEAP_SEGMENT
  }

  /** A view of random bits, among them NaNs with payloads, that starts within a block. */
  private record View(Span whole, Span span) {
    static View of(Kind kind, ElementType type, int block, int length, Random random) {
      int stride = block + random.nextInt(3);
      int skipped = random.nextInt(block + 1);
      int count = (skipped + length) / block + 1 + random.nextInt(2);
      int bytes = count * stride * type.bytes();
      Span whole =
          switch (kind) {
            case ARRAY -> Span.zeros(type, (long) count * stride);
            case NATIVE -> Span.of(Arena.ofAuto().allocate(bytes + 1).asSlice(1), type);
            case HEAP_SEGMENT -> Span.of(MemorySegment.ofArray(new byte[bytes]), type);
          };
      byte[] noise = new byte[bytes];
      random.nextBytes(noise);
      whole.segment().copyFrom(MemorySegment.ofArray(noise));
      Span strided = whole.strided(count, block, stride);
      return new View(whole, strided.slice(skipped, length + random.nextInt(2)));
    }

    byte[] bytes() {
      return whole.segment().toArray(JAVA_BYTE);
    }
  }

  @Property(tries = 3000, edgeCases = EdgeCasesMode.NONE)
  void copiesTheElementsAndNothingElse(
      @ForAll ElementType type,
      @ForAll Kind fromKind,
      @ForAll Kind toKind,
      @ForAll @IntRange(min = 1, max = 5) int block,
      @ForAll boolean fewRuns,
      @ForAll long seed) {
    Random random = new Random(seed);
    // A span of one or two runs may have no whole block to show its block length.
    int length = random.nextInt(fewRuns ? 2 * block + 1 : 1200);
    View from = View.of(fromKind, type, block, length, random);
    View to = View.of(toKind, type, block + random.nextInt(4) / 3, length, random);
    int first = random.nextInt(Math.min(length, 3) + 1);
    byte[] source = from.bytes();
    byte[] expected = to.bytes();
    for (int i = first; i < length; i++) {
      int fromAt = (int) from.span.byteOffset(i);
      System.arraycopy(source, fromAt, expected, (int) to.span.byteOffset(i), type.bytes());
    }

    if (random.nextBoolean()) {
      HostSpace.copy(from.span, first, to.span, first, length - first);
    } else {
      MemorySegment wire = Arena.ofAuto().allocate((long) length * type.bytes() + 3);
      HostSpace.INSTANCE.pack(from.span, first, length - first, wire, 3);
      HostSpace.INSTANCE.unpack(wire, 3, to.span, first, length - first);
    }

    assertThat(to.bytes()).isEqualTo(expected);
    assertThat(from.bytes()).isEqualTo(source);
  }
}
