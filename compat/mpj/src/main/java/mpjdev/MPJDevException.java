package mpjdev;

/** The superclass of {@link mpi.MPIException}, which some programs catch instead. */
public class MPJDevException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public MPJDevException() {}

  public MPJDevException(String message) {
    super(message);
  }

  public MPJDevException(Throwable cause) {
    super(cause);
  }
}
