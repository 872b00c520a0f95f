package dev.tutti.spi;

import dev.tutti.Request;
import java.util.List;

/** How the static methods of {@link Request} reach the rank that made the requests. */
public interface RankRequest extends Request {
  /** See {@link Request#awaitAll(List)}. */
  void awaitAllOf(List<? extends Request> requests);

  /** See {@link Request#testAll(List)}. */
  boolean testAllOf(List<? extends Request> requests);

  /** See {@link Request#awaitAny(List)}. */
  int awaitAnyOf(List<? extends Request> requests);

  /** See {@link Request#testAny(List)}. */
  int testAnyOf(List<? extends Request> requests);
}
