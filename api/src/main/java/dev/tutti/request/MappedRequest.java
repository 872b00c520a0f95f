package dev.tutti.request;

import dev.tutti.Request;
import dev.tutti.ResultRequest;
import dev.tutti.Status;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A request with a result, which is computed on first use. */
public final class MappedRequest<T> implements ResultRequest<T> {
  private final Request source;
  private final Supplier<T> compute;
  private volatile @Nullable T result;

  /** {@code compute} waits for the source. */
  public MappedRequest(Request source, Supplier<T> compute) {
    this.source = plain(source);
    this.compute = compute;
  }

  /** The request that the rank knows. */
  public static Request plain(Request request) {
    return request instanceof MappedRequest<?> mapped ? mapped.source : request;
  }

  /** Those that the rank knows, in the same list if that has no other. */
  public static List<? extends Request> plain(List<? extends Request> requests) {
    for (int i = 0; i < requests.size(); i++) {
      if (requests.get(i) instanceof MappedRequest<?>) {
        return requests.stream().map(MappedRequest::plain).toList();
      }
    }
    return requests;
  }

  @Override
  public T result() {
    T known = result;
    if (known == null) {
      known = compute.get();
      result = known;
    }
    return known;
  }

  @Override
  public Status await() {
    return source.await();
  }

  @Override
  public boolean test() {
    return source.test();
  }

  @Override
  public boolean cancel() {
    return source.cancel();
  }

  @Override
  public CompletableFuture<Status> toFuture() {
    return source.toFuture();
  }

  @Override
  public String toString() {
    return source.toString();
  }
}
