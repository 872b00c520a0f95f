package mpi;

import dev.tutti.compat.request.RequestHandle;

/** A send or a receive that is declared once, and started many times. */
public final class Prequest extends Request {
  Prequest(RequestHandle handle) {
    super(handle);
  }

  public void start() throws MPIException {
    Calls.run(handle.errors, "start", handle::start);
  }

  public static void startAll(Prequest[] requests) throws MPIException {
    for (Prequest request : requests) {
      Calls.run(request.handle.errors, "startAll", request.handle::start);
    }
  }
}
