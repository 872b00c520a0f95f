package mpi;

import dev.tutti.compat.error.MpiError;
import dev.tutti.compat.request.RequestArray;
import dev.tutti.compat.request.RequestArray.Completed;
import dev.tutti.compat.request.RequestHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An operation in progress. A test gives null until it is complete. */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public class Request {
  final RequestHandle handle;
  private final @Nullable Datatype received;

  Request(RequestHandle handle, @Nullable Datatype received) {
    this.handle = handle;
    this.received = received;
  }

  public Status Wait() throws MPIException {
    return new Status(Calls.local("Wait", () -> handle.await("Wait")), received);
  }

  public @Nullable Status Test() throws MPIException {
    return Calls.local("Test", () -> handle.test("Test"))
        .map(done -> new Status(done, received))
        .orElse(null);
  }

  public void Cancel() throws MPIException {
    Calls.run("Cancel", handle::cancel);
  }

  public boolean Is_null() throws MPIException {
    return handle.isNull();
  }

  @Override
  @SuppressWarnings({"removal", "Finalize"}) // Programs call it, as mpiJava has no other free.
  public void finalize() throws MPIException {}

  public static Status Waitany(Request[] requests) throws MPIException {
    return statusOf(requests, among("Waitany", requests, all -> all.any(true)).orElseThrow());
  }

  public static @Nullable Status Testany(Request[] requests) throws MPIException {
    return among("Testany", requests, all -> all.any(false))
        .map(done -> statusOf(requests, done))
        .orElse(null);
  }

  public static Status[] Waitall(Request[] requests) throws MPIException {
    return statusesOf(requests, among("Waitall", requests, all -> all.all(true)).orElseThrow());
  }

  public static Status @Nullable [] Testall(Request[] requests) throws MPIException {
    return among("Testall", requests, all -> all.all(false))
        .map(done -> statusesOf(requests, done))
        .orElse(null);
  }

  /** Null if no request is active. */
  public static Status @Nullable [] Waitsome(Request[] requests) throws MPIException {
    return among("Waitsome", requests, all -> all.some(true))
        .map(done -> statusesOf(requests, done))
        .orElse(null);
  }

  /** Empty if none is complete, or none is active. */
  public static Status[] Testsome(Request[] requests) throws MPIException {
    return statusesOf(
        requests, among("Testsome", requests, all -> all.some(false)).orElse(List.of()));
  }

  private static <T> T among(String call, Request[] requests, Function<RequestArray, T> body) {
    return Calls.local(
        call,
        () -> {
          List<RequestHandle> handles = new ArrayList<>();
          for (int i = 0; i < MpiError.present(requests, "the array of requests").length; i++) {
            handles.add(at(requests, i).handle);
          }
          return body.apply(new RequestArray(call, handles));
        });
  }

  private static Request at(Request[] requests, int index) {
    return index < 0 || requests[index] == null ? MPI.REQUEST_NULL : requests[index];
  }

  private static Status statusOf(Request[] requests, Completed completed) {
    Status status = new Status(completed.status(), at(requests, completed.index()).received);
    status.index = Calls.DIALECT.orUndefined(completed.index());
    return status;
  }

  private static Status[] statusesOf(Request[] requests, List<Completed> completed) {
    return completed.stream().map(each -> statusOf(requests, each)).toArray(Status[]::new);
  }
}
