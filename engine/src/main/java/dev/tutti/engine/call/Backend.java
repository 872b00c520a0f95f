package dev.tutti.engine.call;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.TransportInfo;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Session;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What carries out the calls of one communicator: the engine, a recorder in front of it, or a
 * replayer. The methods without a comment are those of {@link Communicator}.
 *
 * <p>The caller holds the {@link #guard} for all but the last six methods. Requests and channels
 * take it themselves.
 */
public interface Backend {
  int rank();

  int size();

  CallGuard guard();

  /** Makes a point-to-point call that returns no request. Null is a probe that found nothing. */
  @Nullable Status message(Invocation call);

  /** Makes a blocking collective call. */
  void collective(Invocation call);

  /** Makes a call that returns a request. */
  Request request(Invocation call);

  /** Makes a split, a duplicate or a subset. */
  Backend derive(Invocation call);

  /** The other backend is of the same rank. */
  int translateRank(int rank, Backend other);

  /** False only in the replay of a release whose allocating receive was a probe and a receive. */
  default boolean canReceiveNew() {
    return true;
  }

  Span allocate(ElementType type, long length);

  void free(Span allocated);

  Channel openChannel();

  void close();

  /** Whether a close would do nothing. The caller need not hold the guard for this. */
  default boolean isOver() {
    return false;
  }

  String hostName();

  TransportInfo transport();

  double time();

  void declareCompute(Duration time);

  void abort(int status, String reason);

  /** As {@link Session#fail}. */
  RuntimeException fail(Throwable cause);
}
