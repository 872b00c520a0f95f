package dev.tutti.engine.matching;

import static dev.tutti.PointToPoint.ANY_SOURCE;
import static dev.tutti.PointToPoint.ANY_TAG;

import dev.tutti.ElementType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The messages that no receive has matched yet, oldest first under every way to ask for them. */
public final class Arrivals {
  private static final int SMALLEST_BUFFER_BYTES = 64;
  private static final int RECORD_BYTES = 256;
  private static final long MOST_SPARE_BYTES = 2 << 20;
  private static final MemorySegment NO_BUFFER = MemorySegment.ofArray(new byte[0]);

  private final QueueTable<Arrival> table = new QueueTable<>();

  // Used records, by the size class of their buffer, so that steady traffic allocates nothing.
  private @Nullable Arrival[] spares = new Arrival[0];
  private long spareBytes;

  /** Records a message, with room for its payload if it is {@code buffered}. */
  public Arrival add(
      int source, long context, long tag, ElementType type, long bytes, boolean buffered) {
    Arrival arrival = obtain(sizeClass(buffered ? bytes : 0));
    arrival.source = source;
    arrival.tag = tag;
    arrival.type = type;
    arrival.bytes = bytes;
    arrival.buffered = buffered;
    table.add(context, source, tag, arrival.exact);
    if (Contexts.isUsers(context)) {
      table.add(context, ANY_SOURCE, tag, arrival.anySource);
      table.add(context, source, ANY_TAG, arrival.anyTag);
      table.add(context, ANY_SOURCE, ANY_TAG, arrival.anySourceAndTag);
    }
    return arrival;
  }

  /** The oldest message that a receive with this source and tag, or wildcards, matches. */
  public @Nullable Arrival first(long context, int source, long tag) {
    return table.first(context, source, tag);
  }

  /** Forgets a message. Its record is reused by a later {@link #add}. */
  public void remove(Arrival arrival) {
    table.remove(arrival.exact);
    table.remove(arrival.anySource);
    table.remove(arrival.anyTag);
    table.remove(arrival.anySourceAndTag);
    arrival.ownSend = null;
    if (spareBytes < MOST_SPARE_BYTES) {
      int sizeClass = sizeClass(arrival.buffer.byteSize());
      arrival.nextSpare = spares[sizeClass];
      spares[sizeClass] = arrival;
      spareBytes += RECORD_BYTES + arrival.buffer.byteSize();
    }
  }

  private Arrival obtain(int sizeClass) {
    if (sizeClass >= spares.length) {
      spares = Arrays.copyOf(spares, sizeClass + 1);
    }
    Arrival arrival = spares[sizeClass];
    if (arrival == null) {
      return new Arrival(
          sizeClass == 0
              ? NO_BUFFER
              : MemorySegment.ofArray(new byte[SMALLEST_BUFFER_BYTES << (sizeClass - 1)]));
    }
    spares[sizeClass] = arrival.nextSpare;
    arrival.nextSpare = null;
    spareBytes -= RECORD_BYTES + arrival.buffer.byteSize();
    return arrival;
  }

  /** 0 for no buffer, 1 for the smallest, and one more for each doubling. */
  private static int sizeClass(long bytes) {
    return bytes == 0
        ? 0
        : 1 + Long.SIZE - Long.numberOfLeadingZeros((bytes - 1) / SMALLEST_BUFFER_BYTES);
  }
}
