package mpi;

import static java.util.Objects.requireNonNull;

import dev.tutti.ElementType;
import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.buffer.UserBuffer;
import dev.tutti.compat.datatype.TypeMaps;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** The function of a program's op. A subclass overrides one of the two methods. */
public abstract class UserFunction {
  public UserFunction() {}

  /** Sets {@code inOut} to {@code in op inOut}, in arrays of the datatype's basic type. */
  @SuppressWarnings("DoNotCallSuggester") // Subclasses override it.
  public void call(Object in, Object inOut, int count, Datatype type) throws MPIException {
    throw new UnsupportedOperationException(
        getClass().getName() + " overrides no method 'call' for this type");
  }

  /** The same in bytes. Unless it is overridden, it copies those to arrays and calls the other. */
  public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) throws MPIException {
    Data left = arrayOf(in, type.base);
    Data right = arrayOf(inOut, type.base);
    call(
        requireNonNull(left.buffer().memory()),
        requireNonNull(right.buffer().memory()),
        count,
        type);
    right.packInto(MemorySegment.ofBuffer(inOut));
  }

  private static Data arrayOf(ByteBuffer bytes, ElementType element) {
    UserBuffer array = new UserBuffer(UserBuffer.newArray(element, bytes.remaining()), 0);
    Data data = new Data(array, bytes.remaining() / element.bytes(), TypeMaps.basic(element));
    data.unpack(MemorySegment.ofBuffer(bytes));
    return data;
  }
}
