package mpi;

import dev.tutti.compat.request.RequestHandle;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A send or a receive that is declared once, and started many times. */
public class Prequest extends Request {
  Prequest(RequestHandle handle, @Nullable Datatype received) {
    super(handle, received);
  }

  public void Start() throws MPIException {
    Calls.run("Start", handle::start);
  }

  public static void Startall(Prequest[] requests) throws MPIException {
    Calls.run("Startall", () -> Stream.of(requests).forEach(request -> request.handle.start()));
  }
}
