package dev.tutti.gpu.direct;

import dev.tutti.gpu.cuda.ForeignMemory.Allocation;
import dev.tutti.gpu.staging.View;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * What a ticket says.
 *
 * @param serial numbers the sender's tickets
 * @param view the message, by the sender's addresses
 */
record TicketContents(long serial, Allocation allocation, View view, IpcHandle handle) {
  private static final int HAS_HANDLE = 8;
  private static final int HANDLE = 9;

  static TicketContents read(long[] w, int elementBytes) {
    return new TicketContents(
        w[0],
        new Allocation(w[1], w[2], w[3]),
        new View(w[4], elementBytes, w[5], w[6], w[7]),
        w[HAS_HANDLE] != 0
            ? IpcHandle.of(Arrays.copyOfRange(w, HANDLE, w.length))
            : IpcHandle.none(Notes.textOf(w, HANDLE)));
  }

  long[] words() {
    LongStream place =
        LongStream.of(serial, allocation.id(), allocation.base(), allocation.bytes());
    LongStream layout = LongStream.of(view.address(), view.phase(), view.block(), view.gap());
    LongStream access =
        handle.exists()
            ? LongStream.concat(LongStream.of(1), Arrays.stream(handle.words()))
            : Arrays.stream(Notes.withText(handle.whyNone(), 0));
    return LongStream.concat(LongStream.concat(place, layout), access).toArray();
  }

  /** The message, where its allocation is mapped at another base. */
  View viewFrom(long base) {
    long address = base + (view.address() - allocation.base());
    return new View(address, view.elementBytes(), view.phase(), view.block(), view.gap());
  }
}
