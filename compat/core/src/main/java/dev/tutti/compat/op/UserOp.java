package dev.tutti.compat.op;

import static java.util.Objects.requireNonNull;

import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.buffer.ObjectMessages;
import dev.tutti.compat.buffer.UserBuffer;
import dev.tutti.compat.datatype.TypeMap;
import java.util.function.LongFunction;

/**
 * A program's own op, for one datatype. Its function is always given the call's whole count,
 * because programs often treat the buffer as one record.
 *
 * @param name what the ranks recognise it by
 * @param newArray makes the kind of array that the function expects, of at least so many bytes
 */
public record UserOp(String name, LongFunction<Object> newArray, Combiner combiner)
    implements MpiOp {
  /** The program's function. */
  @FunctionalInterface
  public interface Combiner {
    /** Sets {@code inOut} to {@code in op inOut}. The first item's origin is that byte of each. */
    void combine(Object in, Object inOut, int origin, int count);
  }

  @Override
  public Op forItems(long count, TypeMap type) {
    int width = Math.max(1, Math.toIntExact(count * type.size / type.element.bytes()));
    Op.Combiner whole =
        (left, right, result) -> {
          Data in = newData(count, type);
          Data inOut = newData(count, type);
          in.unpack(left.segment());
          inOut.unpack(right.segment());
          combine(in, inOut);
          inOut.packInto(result.segment());
        };
    // No rank's result depends on the identity, but an exclusive scan must have one.
    return Op.of(name, type.element, width, whole).withIdentity(Span.zeros(type.element, width));
  }

  /** Returns {@code left op right}, for so many items of objects. */
  public Object[] ofObjects(Object[] left, Object[] right, long count, TypeMap type) {
    Data in = newData(count, type);
    Data inOut = newData(count, type);
    ObjectMessages.scatter(left, in);
    ObjectMessages.scatter(right, inOut);
    combine(in, inOut);
    return ObjectMessages.gather(inOut);
  }

  private Data newData(long count, TypeMap type) {
    long origin = Math.max(0, -type.first(count));
    long end = Math.max(type.end(count), count * type.extent());
    return new Data(new UserBuffer(newArray.apply(origin + end), origin), count, type);
  }

  private void combine(Data in, Data inOut) {
    combiner.combine(
        requireNonNull(in.buffer().memory()),
        requireNonNull(inOut.buffer().memory()),
        (int) in.buffer().origin(),
        (int) in.count());
  }
}
