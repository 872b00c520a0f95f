package dev.tutti.testing.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.Span;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The library's conversions agree with the formats' definitions. */
class HalfFormatTest {
  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void everyHalfIsWidenedExactly(ElementType type) {
    assertConverts(type, LongStream.range(0, 1 << 16).toArray(), ElementType.FLOAT);
  }

  /** Few bits at the end of the fraction make ties, and the floats next to them. */
  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void floatsAreRoundedToTheNearest(ElementType type) {
    SplittableRandom random = new SplittableRandom(1);
    long[] floats =
        LongStream.range(0, 1 << 20).map(i -> (i << 12) + random.nextInt(-1, 2)).toArray();
    assertConverts(ElementType.FLOAT, floats, type);
  }

  private static void assertConverts(ElementType from, long[] bits, ElementType to) {
    Span converted = Span.zeros(to, bits.length);
    Bits.span(from, bits).convertTo(converted);
    assertThat(Arrays.mismatch(Bits.read(converted), Bits.convert(from, bits, to))).isEqualTo(-1);
  }
}
