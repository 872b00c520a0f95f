package dev.tutti.gpu.direct;

import dev.tutti.Span;
import dev.tutti.gpu.cuda.ForeignMemory.Allocation;
import dev.tutti.gpu.staging.View;
import dev.tutti.spi.Courier;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * What a ticket says.
 *
 * @param serial numbers the sender's tickets
 * @param view the message, by the sender's addresses
 */
record TicketContents(long serial, Allocation allocation, View view, IpcHandle handle) {
  // So many levels of strides leave room for a handle.
  private static final int MOST_LEVELS = 3;

  private static final int DEPTH = 5;
  private static final int LEVELS = 6;

  static boolean canDescribe(Span message) {
    return message.strideLevels(0).length <= MOST_LEVELS * View.LEVEL_WORDS;
  }

  static TicketContents read(long[] w, int elementBytes) {
    int hasHandle = LEVELS + (int) w[DEPTH] * View.LEVEL_WORDS;
    return new TicketContents(
        w[0],
        new Allocation(w[1], w[2], w[3]),
        View.of(w[4], elementBytes, Arrays.copyOfRange(w, LEVELS, hasHandle)),
        w[hasHandle] != 0
            ? IpcHandle.of(Arrays.copyOfRange(w, hasHandle + 1, w.length))
            : IpcHandle.none(Notes.textOf(w, hasHandle + 1)));
  }

  long[] words() {
    LongStream place =
        LongStream.of(serial, allocation.id(), allocation.base(), allocation.bytes());
    LongStream layout =
        LongStream.concat(
            LongStream.of(view.address(), view.levels().size()), LongStream.of(view.levelWords()));
    LongStream access =
        handle.exists()
            ? LongStream.concat(LongStream.of(1), Arrays.stream(handle.words()))
            : Arrays.stream(Notes.withText(handle.whyNone(), 0));
    // Only the text of a reason can be too long.
    return LongStream.concat(LongStream.concat(place, layout), access)
        .limit(Courier.MOST_WORDS)
        .toArray();
  }

  /** The message, where its allocation is mapped at another base. */
  View viewFrom(long base) {
    long address = base + (view.address() - allocation.base());
    return new View(address, view.elementBytes(), view.levels());
  }
}
