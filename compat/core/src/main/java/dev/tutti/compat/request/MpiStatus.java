package dev.tutti.compat.request;

import dev.tutti.Communicator;
import dev.tutti.compat.buffer.ObjectMessages;
import dev.tutti.compat.datatype.TypeMap;

/**
 * The outcome of a call. Its source and tag are Tutti's numbers, and not yet the dialect's.
 *
 * @param length the elements that the message travelled as
 */
public record MpiStatus(int source, int tag, long bytes, long length, boolean isCancelled) {
  /** That of a call which received nothing. */
  public static final MpiStatus EMPTY =
      new MpiStatus(Communicator.ANY_SOURCE, Communicator.ANY_TAG, 0, 0, false);

  static final MpiStatus CANCELLED =
      new MpiStatus(Communicator.ANY_SOURCE, Communicator.ANY_TAG, 0, 0, true);

  public static MpiStatus of(dev.tutti.Status status) {
    return new MpiStatus(
        status.source(),
        status.tag(),
        status.count() * status.type().bytes(),
        status.count(),
        false);
  }

  /** The same source and tag, with what a program has set. */
  public MpiStatus with(long newBytes, boolean isNowCancelled) {
    return new MpiStatus(source, tag, newBytes, length, isNowCancelled);
  }

  /** How many items arrived, or -1 if the last is not whole. */
  public long count(TypeMap type) {
    long data = type.isObjects ? ObjectMessages.countIn(bytes) : bytes;
    if (type.size == 0) {
      return 0;
    }
    return data >= 0 && data % type.size == 0 ? data / type.size : -1;
  }

  /** How many basic elements arrived, or -1 if the last is not whole. */
  public long elements(TypeMap type) {
    return type.isObjects ? ObjectMessages.countIn(bytes) : type.elementsIn(bytes);
  }
}
