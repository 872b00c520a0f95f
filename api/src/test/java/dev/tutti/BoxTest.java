package dev.tutti;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Holds boxes, and views nested in any way, to lists of indices. */
class BoxTest {
  private static final int LENGTH = 2000;

  /** A span, and where in the array its elements are. */
  @SuppressWarnings("ArrayRecordComponent") // Views are never compared.
  private record View(Span span, int[] indices) {
    static View random(Span whole, Random random) {
      View view = new View(whole, IntStream.range(0, LENGTH).toArray());
      for (int cuts = random.nextInt(4); cuts > 0 && view.indices.length > 0; cuts--) {
        int skipped = random.nextInt(Math.min(5, view.indices.length));
        view = view.slice(skipped, view.indices.length - skipped);
        view = random.nextBoolean() ? view.box(random) : view.strided(random);
      }
      return view;
    }

    View slice(int offset, int length) {
      return new View(
          span.slice(offset, length), Arrays.copyOfRange(indices, offset, offset + length));
    }

    View strided(Random random) {
      int block = random.nextInt(1, 7);
      int stride = block + random.nextInt(7);
      int count = indices.length / stride;
      int[] kept = IntStream.range(0, count * stride).filter(i -> i % stride < block).toArray();
      return keeping(span.strided(count, block, stride), kept);
    }

    View box(Random random) {
      long[] shape = random.longs(random.nextInt(1, 5), 1, 7).toArray();
      shape[0] = 1;
      shape[0] = indices.length / product(shape);
      long[] start = new long[shape.length];
      long[] size = new long[shape.length];
      for (int axis = 0; axis < shape.length && shape[0] > 0; axis++) {
        size[axis] = shape[axis] - random.nextLong(Math.ceilDiv(shape[axis], random.nextInt(1, 3)));
        start[axis] = random.nextLong(shape[axis] - size[axis] + 1);
      }
      int[] kept =
          IntStream.range(0, product(shape)).filter(i -> isInside(i, shape, start, size)).toArray();
      return keeping(span.slice(0, product(shape)).box(shape, start, size), kept);
    }

    private View keeping(Span cut, int[] kept) {
      return new View(cut, Arrays.stream(kept).map(i -> indices[i]).toArray());
    }

    private static boolean isInside(long index, long[] shape, long[] start, long[] size) {
      long rest = index;
      for (int axis = shape.length - 1; axis >= 0; rest /= shape[axis--]) {
        long along = rest % shape[axis] - start[axis];
        if (along < 0 || along >= size[axis]) {
          return false;
        }
      }
      return true;
    }

    private static int product(long[] extents) {
      return (int) Arrays.stream(extents).reduce(1, Math::multiplyExact);
    }
  }

  @Property(tries = 1500, seed = "1")
  void viewsHoldOverlapAndCopyTheElementsThatTheyName(@ForAll long seed) {
    Random random = new Random(seed);
    int[] expected = IntStream.range(0, LENGTH).toArray();
    Span whole =
        random.nextBoolean()
            ? Span.of(new int[LENGTH])
            : Span.of(Arena.ofAuto().allocate(4L * LENGTH), ElementType.INT);
    Span.of(expected).copyTo(whole);
    View from = View.random(whole, random);
    View to = View.random(whole, random);
    assertThat(Arrays.mismatch(from.span.toIntArray(), from.indices)).isEqualTo(-1);
    assertThat(from.span.overlaps(to.span))
        .isEqualTo(
            Arrays.stream(from.indices).anyMatch(i -> Arrays.binarySearch(to.indices, i) >= 0));

    int length = Math.min(from.indices.length, to.indices.length);
    IntStream.range(0, length).forEach(i -> expected[to.indices[i]] = from.indices[i]);
    from.span.slice(0, length).copyTo(to.span);
    assertThat(Arrays.mismatch(whole.toIntArray(), expected)).isEqualTo(-1);
  }

  @Property(tries = 1500, seed = "2")
  void aViewIsCopiedStraightToOneOfOtherMemory(@ForAll long seed) {
    Random random = new Random(seed);
    int[] target = new int[LENGTH];
    View from = View.random(Span.of(IntStream.range(0, LENGTH).toArray()), random);
    View to = View.random(Span.of(target), random);
    int length = Math.min(from.indices.length, to.indices.length);
    int[] expected = new int[LENGTH];
    IntStream.range(0, length).forEach(i -> expected[to.indices[i]] = from.indices[i]);
    from.span.slice(0, length).copyTo(to.span);
    assertThat(Arrays.mismatch(target, expected)).isEqualTo(-1);
  }

  @Test
  void aBoxWithoutGapsIsContiguous() {
    Span planes = Span.of(new int[60]).box(of(3, 4, 5), of(1, 0, 0), of(2, 4, 5));
    assertThat(planes.segment().byteSize()).isEqualTo(40 * Integer.BYTES);
  }

  @Test
  void badBoxesNameTheirValuesAndLimits() {
    Span span = Span.of(new long[12]);
    assertThatThrownBy(() -> span.box(of(3, 5), of(0, 0), of(1, 1)))
        .hasMessageContainingAll("[3, 5]", "long[12]");
    assertThatThrownBy(() -> span.box(of(-3, -4), of(0, 0), of(0, 0)))
        .hasMessageContaining("[-3, -4]");
    assertThatThrownBy(() -> span.box(of((1L << 62) + 3, 4), of(0, 0), of(1, 1)))
        .hasMessageContaining("long[12]");
    assertThatThrownBy(() -> span.box(of(3, 4), of(0), of(1, 1)))
        .hasMessageContainingAll("2 axes", "start has 1");
    assertThatThrownBy(() -> span.box(of(3, 4), of(0, 2), of(0, 3)))
        .isInstanceOf(IndexOutOfBoundsException.class)
        .hasMessage("box: start 2 and size 3 do not fit in the extent 4 of axis 1");
  }

  private static long[] of(long... values) {
    return values;
  }
}
