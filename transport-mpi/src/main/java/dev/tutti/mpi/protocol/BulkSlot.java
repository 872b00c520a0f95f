package dev.tutti.mpi.protocol;

import static java.util.Objects.requireNonNull;

import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.Payload;
import dev.tutti.mpi.binding.MpiCommunicator;
import dev.tutti.mpi.binding.MpiRequest;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * One end of one bulk transfer at a time, with several pieces in flight. The sender chooses their
 * size, and either end may stage them without the other knowing. Sends are synchronous, so a tag is
 * free again when its transfer is done, and a receiver is never flooded.
 */
final class BulkSlot {

  private static final int DIRECT_PIECES = 8;
  private static final int STAGED_PIECES = 2;

  /** Counts from 0 within its {@link BulkSlots}. */
  final int number;

  private final boolean sends;
  private final MpiCommunicator comm;
  private final Staging staging;
  private final @Nullable MpiRequest[] requests = new MpiRequest[DIRECT_PIECES];
  private final @Nullable MemorySegment[] buffers = new MemorySegment[STAGED_PIECES];

  private @Nullable Payload payload;
  private @Nullable MpiPeer peer;

  // Held rather than just its address, so that it stays reachable while MPI uses it.
  private @Nullable MemorySegment direct;
  private boolean isEarlySend;
  private int tag;
  private long bytes;
  private int pieceBytes;
  private long pieces;
  private long started;
  private long completed;

  BulkSlot(int number, boolean sends, MpiCommunicator comm, Staging staging) {
    this.number = number;
    this.sends = sends;
    this.comm = comm;
    this.staging = staging;
  }

  /** Starts to move {@code bytes}, which a receiver drops if its payload is empty. */
  void begin(MpiPeer peer, long transfer, int tag, Payload payload, long bytes) {
    pieceBytes = TransferId.pieceBytes(transfer);
    isEarlySend = sends && TransferId.isEarly(transfer);
    this.peer = peer;
    this.tag = tag;
    this.payload = payload;
    this.bytes = bytes;
    direct = payload.byteSize() == bytes ? staging.inPlace(payload) : null;
    pieces = Math.ceilDiv(bytes, pieceBytes);
    started = 0;
    completed = 0;
    startPieces();
  }

  /** Says whether a piece has arrived. */
  boolean advance() {
    if (!request(completed).test()) {
      return false;
    }
    if (direct == null) {
      unstage(completed);
    }
    completed++;
    startPieces();
    return true;
  }

  /** The pending call whose memory the program has freed while MPI has its address, if any. */
  @Nullable Payload freedPayload() {
    // An early send fails only if its receiver has finished, and then MPI never reads it.
    return direct == null
            || direct.scope().isAlive()
            || (isEarlySend && payload instanceof Call call && call.isDone())
        ? null
        : payload;
  }

  @SuppressWarnings("ReferenceEquality") // Payloads are told apart by identity.
  boolean isMovingInPlace(Payload other) {
    return direct != null && payload == other;
  }

  boolean isComplete() {
    return completed == pieces;
  }

  /** Hands the payload back to the engine. */
  void end() {
    Payload finished = requireNonNull(payload);
    payload = null;
    direct = null;
    if (sends) {
      requireNonNull(peer).offersDone++;
    }
    finished.done();
  }

  private void startPieces() {
    int window = direct == null ? STAGED_PIECES : DIRECT_PIECES;
    int rank = requireNonNull(peer).rank;
    for (; started < pieces && started - completed < window; started++) {
      long address = direct == null ? stage(started) : direct.address() + started * pieceBytes;
      if (sends) {
        request(started).sendSynchronously(address, bytesOf(started), rank, tag);
      } else {
        request(started).receive(address, bytesOf(started), rank, tag);
      }
    }
  }

  private long stage(long piece) {
    MemorySegment buffer = staging.take(pieceBytes);
    buffers[(int) (piece % STAGED_PIECES)] = buffer;
    if (sends) {
      requireNonNull(payload).read(piece * pieceBytes, buffer, 0, bytesOf(piece));
    }
    return buffer.address();
  }

  private void unstage(long piece) {
    MemorySegment buffer = requireNonNull(buffers[(int) (piece % STAGED_PIECES)]);
    if (!sends && requireNonNull(payload).byteSize() == bytes) {
      payload.write(piece * pieceBytes, buffer, 0, bytesOf(piece));
    }
    staging.giveBack(buffer);
  }

  private int bytesOf(long piece) {
    return (int) Math.min(pieceBytes, bytes - piece * pieceBytes);
  }

  private MpiRequest request(long piece) {
    int slot = (int) (piece % DIRECT_PIECES);
    MpiRequest request = requests[slot];
    if (request == null) {
      request = comm.newRequest();
      requests[slot] = request;
    }
    return request;
  }
}
