package mpi;

import dev.tutti.compat.comm.Dialect;
import dev.tutti.compat.comm.MpiProcess;
import dev.tutti.compat.error.ErrorHandler;
import dev.tutti.compat.error.MpiError;
import java.util.function.Supplier;

/** The state of this process, and the way from the shared core's errors to this dialect's. */
final class Calls {
  static final Dialect DIALECT =
      new Dialect(
          /* anySource= */ -2,
          /* anyTag= */ -2,
          /* nullProcess= */ -3,
          /* undefined= */ -1,
          /* areErrorsFatal= */ false,
          /* unbufferedBytes= */ 0,
          // MPJ Express copies, and programs rely on it. The checker is to report that they do.
          /* copiesAsyncSends= */ !Boolean.getBoolean("tutti.check"));

  static final MpiProcess PROCESS = new MpiProcess(DIALECT);

  /** This dialect has one handler for all communicators. */
  static final ErrorHandler ERRORS = PROCESS.world.errors;

  private Calls() {}

  static <T> T local(String call, Supplier<T> body) {
    try {
      return body.get();
    } catch (RuntimeException e) {
      throw failure(call, e);
    }
  }

  static void run(String call, Runnable body) {
    try {
      body.run();
    } catch (RuntimeException e) {
      throw failure(call, e);
    }
  }

  static MPIException failure(String call, RuntimeException thrown) {
    MpiError error = ERRORS.handle(call, thrown);
    MPIException exception = new MPIException(String.valueOf(error.getMessage()));
    exception.initCause(error.getCause());
    return exception;
  }
}
