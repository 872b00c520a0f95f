package dev.tutti.mpi.protocol;

import dev.tutti.mpi.binding.MpiCommunicator;
import org.jspecify.annotations.Nullable;

/**
 * Persistent receives for envelopes from any rank. MPI fills them in the order they were started,
 * so testing only the oldest keeps each sender's order.
 */
final class EnvelopeRing {
  private static final int SLOTS = 8;

  private final EnvelopeBuffer[] slots = new EnvelopeBuffer[SLOTS];
  private long taken;
  private long restarted;

  EnvelopeRing(MpiCommunicator comm) {
    for (int slot = 0; slot < SLOTS; slot++) {
      EnvelopeBuffer envelope = new EnvelopeBuffer(comm.newRequest());
      envelope.request.prepareReceive(
          envelope.memory.address(), EnvelopeBuffer.MOST_BYTES, EnvelopeBuffer.MPI_TAG);
      envelope.request.start();
      slots[slot] = envelope;
    }
  }

  /**
   * The next envelope, if it has arrived. It is valid until the next call: restarting its receive
   * only then lets a reply leave first.
   */
  @Nullable EnvelopeBuffer next() {
    restartTaken();
    EnvelopeBuffer oldest = slot(taken);
    if (!oldest.request.test()) {
      return null;
    }
    taken++;
    return oldest;
  }

  /** How many envelopes have been received. */
  long count() {
    return taken;
  }

  /** Withdraws the receives, when nothing more can arrive. */
  void close() {
    restartTaken();
    for (EnvelopeBuffer envelope : slots) {
      envelope.request.cancel();
      while (!envelope.request.test()) {
        Thread.onSpinWait();
      }
      envelope.request.free();
    }
  }

  private void restartTaken() {
    if (restarted < taken) {
      slot(restarted++).request.start();
    }
  }

  private EnvelopeBuffer slot(long number) {
    return slots[(int) number & (SLOTS - 1)];
  }
}
