package dev.tutti.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Op.Kind;
import dev.tutti.Span;
import dev.tutti.host.HostMemory;
import dev.tutti.host.HostWorkspace;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The rows of the table agree with one another, for any type that is added too. */
class ArithmeticTest {
  @Property
  void anOpsIdentityLeavesOneAlone(@ForAll ElementType type) {
    Span one = Span.zeros(type, 1);
    long bits = Arithmetic.identity(Kind.PRODUCT, type)[0];
    ((HostMemory) one.memory()).setBits(one.parts().type(), 0, bits);
    for (Op op :
        List.of(
            Op.SUM,
            Op.PRODUCT,
            Op.MIN,
            Op.MAX,
            Op.BIT_AND,
            Op.BIT_OR,
            Op.BIT_XOR,
            Op.LOGICAL_AND,
            Op.LOGICAL_OR,
            Op.LOGICAL_XOR)) {
      if (op.supports(type)) {
        Span result = Span.zeros(type, 1);
        new HostWorkspace().reduce(op, op.identity(type), 0, one, 0, result, 0, 1);
        assertThat(result.segment().mismatch(one.segment())).as("%s", op).isEqualTo(-1);
      }
    }
  }

  @Property
  void sortKeysOrderAsMinimumDoes(@ForAll ElementType type, @ForAll long x, @ForAll long y) {
    if (!Arithmetic.supports(Kind.MIN_LOC, type)) {
      assertThatIllegalArgumentException().isThrownBy(() -> key(type, x));
      return;
    }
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
