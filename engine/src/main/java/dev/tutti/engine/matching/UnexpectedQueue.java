package dev.tutti.engine.matching;

import static dev.tutti.PointToPoint.ANY_SOURCE;
import static dev.tutti.PointToPoint.ANY_TAG;

import dev.tutti.ElementType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The messages that no receive has matched yet, oldest first under every way to ask for them. */
public final class UnexpectedQueue {
  private static final int SMALLEST_BUFFER_BYTES = 64;
  private static final int RECORD_BYTES = 256;
  private static final long MOST_SPARE_BYTES = 2 << 20;
  private static final MemorySegment NO_BUFFER = MemorySegment.ofArray(new byte[0]);

  private final QueueTable<UnexpectedMessage> table = new QueueTable<>();

  // Used records, by the size class of their buffer, so that steady traffic allocates nothing.
  private @Nullable UnexpectedMessage[] spares = new UnexpectedMessage[0];
  private long spareBytes;

  /** Records a message, with room for its payload if it is {@code buffered}. */
  public UnexpectedMessage add(
      int source, long context, long tag, ElementType type, long bytes, boolean buffered) {
    UnexpectedMessage message = obtain(sizeClass(buffered ? bytes : 0));
    message.source = source;
    message.context = context;
    message.tag = tag;
    message.type = type;
    message.bytes = bytes;
    message.buffered = buffered;
    table.add(context, source, tag, message.exact);
    if (Contexts.isUsers(context)) {
      table.add(context, ANY_SOURCE, tag, message.anySource);
      table.add(context, source, ANY_TAG, message.anyTag);
      table.add(context, ANY_SOURCE, ANY_TAG, message.anySourceAndTag);
    } else {
      table.add(
          libraryKey(Contexts.communicatorOf(context)),
          ANY_SOURCE,
          ANY_TAG,
          message.anySourceAndTag);
    }
    return message;
  }

  /** The oldest message that a receive with this source and tag, or wildcards, matches. */
  public @Nullable UnexpectedMessage first(long context, int source, long tag) {
    return table.first(context, source, tag);
  }

  /** The users' messages of a communicator. */
  public List<UnexpectedMessage> ofUsers(int communicatorId) {
    return table.all(Contexts.of(communicatorId, Contexts.USER), ANY_SOURCE, ANY_TAG);
  }

  /** The messages of a communicator's collectives and private channels. */
  public List<UnexpectedMessage> ofLibraries(int communicatorId) {
    return table.all(libraryKey(communicatorId), ANY_SOURCE, ANY_TAG);
  }

  /** Forgets a message. Its record is reused by a later {@link #add}. */
  public void remove(UnexpectedMessage message) {
    table.remove(message.exact);
    table.remove(message.anySource);
    table.remove(message.anyTag);
    table.remove(message.anySourceAndTag);
    message.ownSend = null;
    if (spareBytes < MOST_SPARE_BYTES) {
      int sizeClass = sizeClass(message.buffer.byteSize());
      message.nextSpare = spares[sizeClass];
      spares[sizeClass] = message;
      spareBytes += RECORD_BYTES + message.buffer.byteSize();
    }
  }

  private static long libraryKey(int communicatorId) {
    return Contexts.of(communicatorId, Contexts.COLLECTIVE);
  }

  private UnexpectedMessage obtain(int sizeClass) {
    if (sizeClass >= spares.length) {
      spares = Arrays.copyOf(spares, sizeClass + 1);
    }
    UnexpectedMessage message = spares[sizeClass];
    if (message == null) {
      return new UnexpectedMessage(
          sizeClass == 0
              ? NO_BUFFER
              : MemorySegment.ofArray(new byte[SMALLEST_BUFFER_BYTES << (sizeClass - 1)]));
    }
    spares[sizeClass] = message.nextSpare;
    message.nextSpare = null;
    spareBytes -= RECORD_BYTES + message.buffer.byteSize();
    return message;
  }

  /** 0 for no buffer, 1 for the smallest, and one more for each doubling. */
  private static int sizeClass(long bytes) {
    return bytes == 0
        ? 0
        : 1 + Long.SIZE - Long.numberOfLeadingZeros((bytes - 1) / SMALLEST_BUFFER_BYTES);
  }
}
