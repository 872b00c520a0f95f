package mpi;

import dev.tutti.compat.error.MpiError;
import dev.tutti.compat.request.RequestArray;
import dev.tutti.compat.request.RequestArray.Completed;
import dev.tutti.compat.request.RequestHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An operation in progress. A test that returns a status gives null until it is complete. */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public class Request implements Freeable {
  final RequestHandle handle;

  Request(RequestHandle handle) {
    this.handle = handle;
  }

  @Override
  public void free() throws MPIException {
    Calls.run(handle.errors, "free", () -> handle.free(Calls.PROCESS.freed));
  }

  public final void cancel() throws MPIException {
    Calls.run(handle.errors, "cancel", handle::cancel);
  }

  public final boolean isNull() {
    return handle.isNull();
  }

  public final Status waitStatus() throws MPIException {
    return new Status(completing("waitStatus", () -> handle.await("waitStatus")));
  }

  public final void waitFor() throws MPIException {
    completing("waitFor", () -> handle.await("waitFor"));
  }

  public final @Nullable Status testStatus() throws MPIException {
    return completing("testStatus", () -> handle.test("testStatus")).map(Status::new).orElse(null);
  }

  public final boolean test() throws MPIException {
    return completing("test", () -> handle.test("test")).isPresent();
  }

  /** Like {@link #testStatus}, but leaves the request as it is. */
  public final @Nullable Status getStatus() throws MPIException {
    return completing("getStatus", () -> handle.peek("getStatus")).map(Status::new).orElse(null);
  }

  public static Status waitAnyStatus(Request[] requests) throws MPIException {
    return statusOf(among("waitAnyStatus", requests, all -> all.any(true)).orElseThrow());
  }

  public static int waitAny(Request[] requests) throws MPIException {
    return indexOf(among("waitAny", requests, all -> all.any(true)).orElseThrow());
  }

  public static @Nullable Status testAnyStatus(Request[] requests) throws MPIException {
    return among("testAnyStatus", requests, all -> all.any(false))
        .map(Request::statusOf)
        .orElse(null);
  }

  public static int testAny(Request[] requests) throws MPIException {
    return among("testAny", requests, all -> all.any(false))
        .map(Request::indexOf)
        .orElse(MPI.UNDEFINED);
  }

  public static Status[] waitAllStatus(Request[] requests) throws MPIException {
    return statusesOf(among("waitAllStatus", requests, all -> all.all(true)).orElseThrow());
  }

  public static void waitAll(Request[] requests) throws MPIException {
    var _ = among("waitAll", requests, all -> all.all(true));
  }

  public static Status @Nullable [] testAllStatus(Request[] requests) throws MPIException {
    return among("testAllStatus", requests, all -> all.all(false))
        .map(Request::statusesOf)
        .orElse(null);
  }

  public static boolean testAll(Request[] requests) throws MPIException {
    return among("testAll", requests, all -> all.all(false)).isPresent();
  }

  /** Null if no request is active. So are the other three forms. */
  public static Status @Nullable [] waitSomeStatus(Request[] requests) throws MPIException {
    return among("waitSomeStatus", requests, all -> all.some(true))
        .map(Request::statusesOf)
        .orElse(null);
  }

  public static int @Nullable [] waitSome(Request[] requests) throws MPIException {
    return among("waitSome", requests, all -> all.some(true)).map(Request::indicesOf).orElse(null);
  }

  public static Status @Nullable [] testSomeStatus(Request[] requests) throws MPIException {
    return among("testSomeStatus", requests, all -> all.some(false))
        .map(Request::statusesOf)
        .orElse(null);
  }

  public static int @Nullable [] testSome(Request[] requests) throws MPIException {
    return among("testSome", requests, all -> all.some(false)).map(Request::indicesOf).orElse(null);
  }

  private static <T> T completing(String call, Supplier<T> body) throws MPIException {
    return Calls.local(call, () -> Calls.PROCESS.freed.sweepingAfter(body));
  }

  private static <T> T among(
      String call, @Nullable Request[] requests, Function<RequestArray, T> body)
      throws MPIException {
    return completing(
        call,
        () -> {
          List<RequestHandle> handles = new ArrayList<>();
          for (Request request : MpiError.present(requests, "the array of requests")) {
            handles.add((request == null ? MPI.REQUEST_NULL : request).handle);
          }
          return body.apply(new RequestArray(call, handles));
        });
  }

  private static int indexOf(Completed completed) {
    return Calls.DIALECT.orUndefined(completed.index());
  }

  private static int[] indicesOf(List<Completed> completed) {
    return completed.stream().mapToInt(Completed::index).toArray();
  }

  private static Status statusOf(Completed completed) {
    return new Status(completed.status(), indexOf(completed));
  }

  private static Status[] statusesOf(List<Completed> completed) {
    return completed.stream().map(Request::statusOf).toArray(Status[]::new);
  }
}
