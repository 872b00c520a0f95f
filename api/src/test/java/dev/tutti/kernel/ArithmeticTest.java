package dev.tutti.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tutti.ElementType;
import dev.tutti.Op.Kind;
import java.util.EnumSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The rows of the table agree with one another, for any type that is added too. */
class ArithmeticTest {
  @Property
  void anOpCombinesExactlyTheTypesThatItSupports(@ForAll ElementType type) {
    for (Kind kind : EnumSet.range(Kind.SUM, Kind.LOGICAL_XOR)) {
      long one = Arithmetic.identity(Kind.PRODUCT, type)[0];
      if (Arithmetic.supports(kind, type)) {
        long identity = Arithmetic.identity(kind, type)[0];
        assertThat(Arithmetic.combine(kind, type, identity, one)).as("%s", kind).isEqualTo(one);
      } else {
        assertThatIllegalArgumentException()
            .isThrownBy(() -> Arithmetic.combine(kind, type, one, one));
      }
    }
  }

  @Property
  void sortKeysOrderAsMinimumDoes(@ForAll ElementType type, @ForAll long x, @ForAll long y) {
    long a = signExtended(type, x);
    long b = signExtended(type, y);

    long least = signExtended(type, Arithmetic.combine(Kind.MIN, type, a, b));

    assertThat(key(type, least)).isEqualTo(Math.min(key(type, a), key(type, b)));
    assertThat(key(type, Arithmetic.identity(Kind.MIN, type)[0]))
        .isGreaterThanOrEqualTo(key(type, a));
  }

  private static long key(ElementType type, long bits) {
    return Arithmetic.sortKey(type, bits, true);
  }

  private static long signExtended(ElementType type, long bits) {
    int unused = Long.SIZE - Byte.SIZE * type.bytes();
    return bits << unused >> unused;
  }
}
