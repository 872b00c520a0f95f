package mpi;

import dev.tutti.ElementType;
import dev.tutti.compat.buffer.UserBuffer;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.op.MpiOp;
import dev.tutti.compat.op.PredefinedOp;
import dev.tutti.compat.op.UserOp;
import org.jspecify.annotations.Nullable;

/** How a reduction combines two items. Lower ranks are always on the left. */
public final class Op implements Freeable {
  private final boolean commutes;
  private final @Nullable PredefinedOp predefined;
  private @Nullable UserFunction function;
  private boolean isFreed;

  /** With null, it is one of those that only windows can use. */
  Op(@Nullable PredefinedOp predefined) {
    this.predefined = predefined;
    commutes = true;
  }

  public Op(UserFunction function, boolean commutes) {
    this.function = function;
    this.commutes = commutes;
    predefined = null;
  }

  public boolean isCommutative() {
    return commutes;
  }

  @Override
  public void free() throws MPIException {
    Calls.run(
        "free",
        () -> {
          if (function == null) {
            throw ErrorClass.OP.error("the op is predefined, or has been freed");
          }
          function = null;
          isFreed = true;
        });
  }

  public boolean isNull() {
    return isFreed;
  }

  static MpiOp of(@Nullable Op op, Datatype type) {
    if (op != null && op.predefined != null) {
      return op.predefined;
    }
    UserFunction function = op == null ? null : op.function;
    if (function == null) {
      throw ErrorClass.OP.error("the op is null, has been freed, or is only for windows");
    }
    boolean isBoolean = type.base == ElementType.BOOLEAN;
    return new UserOp(
        function.getClass().getName(),
        bytes -> UserBuffer.newArray(isBoolean ? ElementType.BOOLEAN : ElementType.BYTE, bytes),
        (in, inOut, origin, count) -> {
          try {
            if (isBoolean) {
              function.call(in, inOut, count, type);
            } else {
              function.call(
                  MPI.slice((byte[]) in, origin), MPI.slice((byte[]) inOut, origin), count, type);
            }
          } catch (MPIException e) {
            throw new IllegalStateException(e.getMessage(), e);
          }
        });
  }
}
