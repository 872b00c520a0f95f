package dev.tutti.properties.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Span;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** A span of a random kind, perhaps strided, amid values that nothing may change. */
public final class GuardedSpan {
  private static final int MARGIN = 3;

  private final Span backing;
  private final Span span;
  private final long[] expected;
  private final int block;
  private final int stride;

  public GuardedSpan(
      Communicator comm, OpaqueSpace opaque, ElementType type, int length, RandomGenerator random) {
    block = random.nextInt(1, 5);
    stride = block + (random.nextInt(4) == 0 ? random.nextInt(1, 3) : 0);
    int blocks = Math.ceilDiv(length, block);
    expected = new long[2 * MARGIN + blocks * stride];
    Arrays.setAll(expected, _ -> Bits.random(type, random));
    SpanKind[] kinds = SpanKind.values();
    backing = kinds[random.nextInt(kinds.length)].allocate(comm, opaque, type, expected.length);
    Bits.span(type, expected).copyTo(backing);
    span =
        backing
            .slice(MARGIN, (long) blocks * stride)
            .strided(block, blocks, stride)
            .slice(0, length);
  }

  public Span span() {
    return span;
  }

  /** Writes values, and expects them to stay. */
  public void put(long offset, long[] values) {
    Bits.span(span.type(), values).copyTo(span.slice(offset, values.length));
    expect(offset, values);
  }

  /** Expects the library to write these values. */
  public void expect(long offset, long[] values) {
    for (int i = 0; i < values.length; i++) {
      int index = (int) offset + i;
      expected[MARGIN + index / block * stride + index % block] = values[i];
    }
  }

  public void verify(String description) {
    long[] actual = Bits.read(backing);
    int index = Arrays.mismatch(actual, expected);
    if (index >= 0) {
      assertThat(actual[index])
          .as("%s: element %d of the memory under %s", description, index, span)
          .isEqualTo(expected[index]);
    }
  }
}
