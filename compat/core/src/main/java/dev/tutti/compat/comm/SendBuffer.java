package dev.tutti.compat.comm;

import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.request.Operation;
import dev.tutti.compat.request.UnwatchedOperations;

/**
 * The buffer of buffered sends. Each of those copies its message to the heap instead, so only the
 * attached buffer's size matters, and only as the limit of a single message.
 */
public final class SendBuffer {
  // Each sweep is a choice for the checker, so short programs do without.
  private static final int SWEEP_FROM = 16;

  private final UnwatchedOperations sends = new UnwatchedOperations();
  private final int unbufferedBytes;
  private volatile int capacity;

  SendBuffer(int unbufferedBytes) {
    this.unbufferedBytes = unbufferedBytes;
  }

  public void attach(int bytes) {
    capacity = bytes;
  }

  /** Waits until all buffered messages have left. */
  public void detach() {
    capacity = 0;
    sends.finish();
  }

  public void requireRoom(Data data) {
    if (data.byteSize() > Math.max(capacity, unbufferedBytes)) {
      throw ErrorClass.BUFFER.error(
          "the message has %d bytes, but the attached buffer has %d", data.byteSize(), capacity);
    }
  }

  public void add(Operation send) {
    sends.add(send);
    if (sends.size() >= SWEEP_FROM) {
      sends.sweep();
    }
  }
}
