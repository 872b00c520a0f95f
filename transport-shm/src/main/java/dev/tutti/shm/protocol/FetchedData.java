package dev.tutti.shm.protocol;

import dev.tutti.engine.spi.Payload;
import dev.tutti.shm.channel.FrameReader;
import java.util.ArrayDeque;

/**
 * Where one peer's bulk data goes. It arrives in the order of the fetches, so it needs no label.
 */
final class FetchedData {
  private final ArrayDeque<Payload> targets = new ArrayDeque<>();
  private long filledBytes;

  /** Takes the target of a fetch that has just left. */
  void expect(Payload target) {
    if (target.byteSize() == 0) {
      target.done();
    } else {
      targets.addLast(target);
    }
  }

  boolean isExpecting() {
    return !targets.isEmpty();
  }

  void accept(FrameReader fragment) {
    Payload target = targets.getFirst();
    target.write(filledBytes, fragment.memory(), fragment.payloadOffset(), fragment.payloadBytes());
    filledBytes += fragment.payloadBytes();
    if (filledBytes == target.byteSize()) {
      filledBytes = 0;
      targets.removeFirst().done();
    }
  }
}
