package dev.tutti.mpi.protocol;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.tutti.ElementType;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.mpi.binding.MpiRequest;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The memory and the request for one message on the envelope tag. It names its source, so that no
 * {@code MPI_Status} is needed.
 *
 * <pre>
 * 0        4      5      6              8         16    24
 * | source | kind | type | inline bytes | context | tag | payload ...        INLINE
 * | source | kind | type |              | context | tag | first | second |   the others
 * </pre>
 */
final class EnvelopeBuffer {
  /** What an envelope says, and what its two numbers mean. */
  enum Kind {
    /** A message with its payload. */
    INLINE,
    /** A message of {@code first} bytes, to be fetched as transfer {@code second}. */
    OFFER,
    /** Send transfer {@code first} on MPI tag {@code second}. */
    FETCH,
    /** Transfer {@code first} is not wanted. */
    DISCARD,
    /** Answer when you have finished session {@code first}. */
    ASK,
    /** The sender has started {@code first} of MPI's collectives. It comes before FINISHED. */
    COLLECTIVES,
    /** The sender has finished session {@code first}, and fetched {@code second} of your offers. */
    FINISHED
  }

  static final int MPI_TAG = 0;
  static final int PAYLOAD_OFFSET = 24;

  // Below the eager limits of Open MPI's shared memory and of networks, so that an envelope never
  // waits for a handshake.
  static final int MOST_INLINE_BYTES_WITHIN_HOST = 4000;
  static final int MOST_INLINE_BYTES = 8000;
  static final int MOST_BYTES = PAYLOAD_OFFSET + MOST_INLINE_BYTES;

  private static final int KIND_OFFSET = 4;
  private static final int TYPE_OFFSET = 5;
  private static final int INLINE_BYTES_OFFSET = 6;
  private static final int CONTEXT_OFFSET = 8;
  private static final int TAG_OFFSET = 16;
  private static final int SECOND_OFFSET = PAYLOAD_OFFSET + Long.BYTES;
  private static final Kind[] KINDS = Kind.values();
  private static final ElementType[] TYPES = ElementType.values();

  final MemorySegment memory = Arena.global().allocate(MOST_BYTES, 64);
  final MpiRequest request;

  /** The inline message that is done once this envelope has left. */
  @Nullable Outgoing carried;

  EnvelopeBuffer(MpiRequest request) {
    this.request = request;
  }

  /** Fills the envelope, and returns its length in bytes. */
  int write(int source, Kind kind, @Nullable Outgoing message, long first, long second) {
    memory.set(JAVA_INT_UNALIGNED, 0, source);
    memory.set(JAVA_BYTE, KIND_OFFSET, (byte) indexOf(kind));
    if (message != null) {
      memory.set(JAVA_BYTE, TYPE_OFFSET, (byte) indexOf(message.type()));
      memory.set(JAVA_LONG_UNALIGNED, CONTEXT_OFFSET, message.context());
      memory.set(JAVA_LONG_UNALIGNED, TAG_OFFSET, message.tag());
      if (kind == Kind.INLINE) {
        int bytes = (int) message.byteSize();
        memory.set(JAVA_SHORT_UNALIGNED, INLINE_BYTES_OFFSET, (short) bytes);
        message.read(0, memory, PAYLOAD_OFFSET, bytes);
        return PAYLOAD_OFFSET + bytes;
      }
    }
    memory.set(JAVA_LONG_UNALIGNED, PAYLOAD_OFFSET, first);
    memory.set(JAVA_LONG_UNALIGNED, SECOND_OFFSET, second);
    return SECOND_OFFSET + Long.BYTES;
  }

  int source() {
    return memory.get(JAVA_INT_UNALIGNED, 0);
  }

  Kind kind() {
    return KINDS[memory.get(JAVA_BYTE, KIND_OFFSET)];
  }

  ElementType type() {
    return TYPES[memory.get(JAVA_BYTE, TYPE_OFFSET)];
  }

  int inlineBytes() {
    return memory.get(JAVA_SHORT_UNALIGNED, INLINE_BYTES_OFFSET);
  }

  long context() {
    return memory.get(JAVA_LONG_UNALIGNED, CONTEXT_OFFSET);
  }

  long tag() {
    return memory.get(JAVA_LONG_UNALIGNED, TAG_OFFSET);
  }

  long first() {
    return memory.get(JAVA_LONG_UNALIGNED, PAYLOAD_OFFSET);
  }

  long second() {
    return memory.get(JAVA_LONG_UNALIGNED, SECOND_OFFSET);
  }

  @SuppressWarnings("EnumOrdinal") // All ranks of a job run the same classes.
  private static int indexOf(Enum<?> constant) {
    return constant.ordinal();
  }
}
