package mpi;

import dev.tutti.compat.error.MpiError;

/** A call failed. The message names the call, the rank and the values at fault. */
public final class MPIException extends Exception {
  private static final long serialVersionUID = 1L;

  private final int code;

  public MPIException(String message) {
    super(message);
    code = MPI.SUCCESS;
  }

  public MPIException(Throwable cause) {
    super(cause);
    code = MPI.SUCCESS;
  }

  MPIException(MpiError error) {
    super(error.getMessage(), error.getCause());
    code = error.errorClass.code;
  }

  /** The same as the class. */
  public int getErrorCode() {
    return code;
  }

  /** One of the constants {@code MPI.ERR_*}, unless the program made this exception. */
  public int getErrorClass() {
    return code;
  }
}
