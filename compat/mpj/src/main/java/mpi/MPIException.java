package mpi;

/** A call failed. The message names the call, the rank and the values at fault. */
public class MPIException extends mpjdev.MPJDevException {
  private static final long serialVersionUID = 1L;

  public MPIException() {}

  public MPIException(String message) {
    super(message);
  }

  public MPIException(Throwable cause) {
    super(cause);
  }
}
