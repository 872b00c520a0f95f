package dev.tutti;

/**
 * A request that makes its own result, where others fill a span.
 *
 * <p>Only the library implements this interface, so it can gain methods.
 */
public interface ResultRequest<T> extends Request {
  /**
   * Waits for completion, and returns the result.
   *
   * @throws TuttiException if the request has failed, or was cancelled
   */
  T result();
}
