package dev.tutti.mpi.protocol;

import dev.tutti.engine.spi.Payload;

/**
 * The number that names a bulk transfer, and tells its receiver how it travels.
 *
 * <pre>
 * 63 ..... 8   7 .......... 2   1       0
 * | bytes    | sender's slot  | 1     | direct |    early: started along with its offer
 * | serial   |                | 0     | direct |    started when it is fetched
 * </pre>
 *
 * An early transfer has the MPI tag of its sender's slot, and any other that of its receiver's. So
 * no tag is above 128, where every MPI allows 32767.
 */
final class TransferId {
  // A staged piece should stay in the cache. A direct one should dwarf the cost of a message, yet
  // be small enough for a receiver to stage.
  static final int STAGED_PIECE_BYTES = 256 << 10;
  static final int DIRECT_PIECE_BYTES = 2 << 20;

  private static final long DIRECT = 1;
  private static final long EARLY = 2;
  private static final int SLOT_SHIFT = 2;
  private static final int NUMBER_SHIFT = 8;

  private TransferId() {}

  static long early(BulkSlot sender, Payload payload, Staging staging) {
    return late(payload.byteSize(), payload, staging)
        | ((long) sender.number << SLOT_SHIFT)
        | EARLY;
  }

  static long late(long serial, Payload payload, Staging staging) {
    boolean direct = payload.byteSize() > STAGED_PIECE_BYTES && staging.inPlace(payload) != null;
    return (serial << NUMBER_SHIFT) | (direct ? DIRECT : 0);
  }

  static boolean isEarly(long transfer) {
    return (transfer & EARLY) != 0;
  }

  static int pieceBytes(long transfer) {
    return (transfer & DIRECT) != 0 ? DIRECT_PIECE_BYTES : STAGED_PIECE_BYTES;
  }

  static long bytesOfEarly(long transfer) {
    return transfer >>> NUMBER_SHIFT;
  }

  static int tagOfEarly(long transfer) {
    return EnvelopeBuffer.MPI_TAG + 1 + (int) ((transfer >>> SLOT_SHIFT) % BulkSlots.COUNT);
  }

  static int tagOf(BulkSlot receiver) {
    return EnvelopeBuffer.MPI_TAG + 1 + BulkSlots.COUNT + receiver.number;
  }
}
