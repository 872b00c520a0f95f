package mpi;

import dev.tutti.compat.comm.Dialect;
import dev.tutti.compat.comm.MpiProcess;
import dev.tutti.compat.error.ErrorHandler;
import dev.tutti.compat.error.MpiError;
import java.util.function.Supplier;

/** The state of this process, and the way from the shared core's errors to this dialect's. */
final class Calls {
  // Open MPI sends so short a message at once, and never looks for the attached buffer.
  private static final int UNBUFFERED_BYTES = 4096;

  static final Dialect DIALECT =
      new Dialect(
          MPI.ANY_SOURCE,
          MPI.ANY_TAG,
          MPI.PROC_NULL,
          MPI.UNDEFINED,
          /* areErrorsFatal= */ true,
          UNBUFFERED_BYTES,
          /* copiesAsyncSends= */ false);

  static final MpiProcess PROCESS = new MpiProcess(DIALECT);

  private Calls() {}

  static <T> T local(ErrorHandler errors, String call, Supplier<T> body) throws MPIException {
    try {
      PROCESS.requireRunning();
      return body.get();
    } catch (RuntimeException e) {
      throw new MPIException(errors.handle(call, e));
    }
  }

  /** An error that belongs to no communicator goes to the handler of the world. */
  static <T> T local(String call, Supplier<T> body) throws MPIException {
    return local(PROCESS.world.errors, call, body);
  }

  static void run(ErrorHandler errors, String call, Runnable body) throws MPIException {
    local(
        errors,
        call,
        () -> {
          body.run();
          return body;
        });
  }

  static void run(String call, Runnable body) throws MPIException {
    run(PROCESS.world.errors, call, body);
  }

  static MPIException unsupported(String call, String feature) {
    return new MPIException(PROCESS.world.errors.handle(call, MpiError.unsupported(feature)));
  }
}
