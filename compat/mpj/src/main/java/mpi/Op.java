package mpi;

import dev.tutti.compat.buffer.UserBuffer;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.op.MpiOp;
import dev.tutti.compat.op.PredefinedOp;
import dev.tutti.compat.op.UserOp;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** How a reduction combines two items. Lower ranks are always on the left. */
public class Op {
  public int opCode;

  private final @Nullable PredefinedOp predefined;
  private final @Nullable User_function function;

  Op(PredefinedOp predefined) {
    this.predefined = predefined;
    function = null;
  }

  public Op(User_function function, boolean commutes) throws MPIException {
    this(function, commutes, 0);
  }

  public Op(User_function function, boolean commutes, int opCode) throws MPIException {
    this.function = function;
    this.opCode = opCode;
    predefined = null;
  }

  public void free() throws MPIException {}

  @Override
  @SuppressWarnings({"removal", "Finalize"}) // Programs call it, as mpiJava has no other free.
  public void finalize() throws MPIException {}

  /** A function for objects is given arrays of the same class as the one that is sent. */
  static MpiOp of(@Nullable Op op, Datatype type, @Nullable Object send) {
    if (op != null && op.predefined != null) {
      return op.predefined;
    }
    User_function function = op == null ? null : op.function;
    if (function == null) {
      throw ErrorClass.OP.error("the op or its function is null");
    }
    Class<?> objects = send instanceof Object[] ? send.getClass().getComponentType() : Object.class;
    return new UserOp(
        function.getClass().getName(),
        bytes ->
            type.base == Base.OBJECT
                ? Array.newInstance(objects, (int) bytes)
                : UserBuffer.newArray(type.base.map.element, bytes),
        (in, inOut, origin, count) -> {
          int offset = origin / type.base.unit();
          function.Call(in, offset, inOut, offset, count, type);
        });
  }
}
