package dev.tutti.engine.p2p;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Checks;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.memory.NativeAddress;
import dev.tutti.engine.memory.Workspaces;
import dev.tutti.engine.progress.Operation;
import dev.tutti.engine.spi.Copier;
import dev.tutti.engine.spi.Payload;
import dev.tutti.spi.Conveyor;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A send or a receive: a range of a span, shown to the transport as bytes. */
public abstract class Transfer extends MessageOperation implements Payload {
  Span span = Workspaces.NO_SPAN;
  long index;
  long count;

  /** The link that has it, and has yet to call {@link #done}. */
  @Nullable Link link;

  // The program's span, while the call works on a copy.
  private @Nullable Span detached;

  // Reads ahead or writes behind, while a transport takes device memory in pieces.
  private @Nullable Conveyor conveyor;

  Transfer(Endpoint endpoint, @Nullable Operation parent) {
    super(endpoint, parent);
  }

  public final void set(long context, Span span, long index, long count, int peer, long tag) {
    address(context, peer, tag);
    this.span = span;
    this.index = index;
    this.count = count;
  }

  /** Lets go of the span, which the program may want collected. */
  public final void release() {
    span = Workspaces.NO_SPAN;
  }

  @Override
  protected final void rewind() {
    if (detached != null) {
      span = detached;
      detached = null;
    }
    Checks.readable(member, "start", span);
  }

  @Override
  protected final boolean isMovingInPlace() {
    return link != null && link.isMovingInPlace(this);
  }

  /** Without an observer, a blocking call has tried the fast path before it made this operation. */
  boolean triesFastPath() {
    return progress.observer != null && parent == null && !async && endpoint.fastPath.isAvailable();
  }

  @Override
  public final List<Access> accesses() {
    return allocated() != null
        ? List.of()
        : List.of(new Access(span, callType() == CallType.RECEIVE));
  }

  @Override
  public final List<Span> detach() {
    if (allocated() != null) {
      return List.of();
    }
    detached = span;
    span = span.copy();
    return List.of(span);
  }

  public final ElementType type() {
    return span.type();
  }

  @Override
  public final void read(long offset, MemorySegment to, long toOffset, long bytes) {
    // A transport may come to a send long after it has failed, and its memory has been freed.
    Conveyor ahead = conveyorFor(bytes);
    if (ahead != null) {
      ahead.read(offset, to, toOffset, bytes);
    } else if (!isDone() || (parent != null && span.memory().isAccessible())) {
      Span units = unitsFor(offset, bytes);
      span.memory()
          .space()
          .pack(units, indexIn(units, offset), countIn(units, bytes), to, toOffset);
    }
  }

  @Override
  public final void readWith(
      Copier copier, long offset, MemorySegment to, long toOffset, long bytes) {
    MemorySegment from = span.memory().segment();
    if (from != null && span.isContiguous() && !isDone()) {
      copier.copy(from, span.byteOffset(index) + offset, to, toOffset, bytes);
    } else {
      read(offset, to, toOffset, bytes);
    }
  }

  @Override
  public final void write(long offset, MemorySegment from, long fromOffset, long bytes) {
    Conveyor behind = conveyorFor(bytes);
    if (behind != null) {
      behind.write(offset, from, fromOffset, bytes);
    } else if (!isDone()) { // After a failure the span is the program's again.
      Span units = unitsFor(offset, bytes);
      span.memory()
          .space()
          .unpack(from, fromOffset, units, indexIn(units, offset), countIn(units, bytes));
    }
  }

  @Override
  public final Optional<MemorySegment> nativeSegment() {
    // Copying from freed memory throws, where its bare address would crash the process.
    if (isDone() || !span.isOnHost() || !span.isContiguous() || !span.memory().isAccessible()) {
      return Optional.empty();
    }
    MemorySegment bytes = span.segment().asSlice(index * type().bytes(), byteSize());
    return bytes.isNative() ? Optional.of(bytes) : Optional.empty();
  }

  @Override
  public final long address() {
    // After a failure no peer may be told where the span is, as it is the program's again.
    return isDone() ? 0 : NativeAddress.of(span, index);
  }

  @Override
  public final OptionalLong cudaAddress() {
    return span.isOnHost() || isDone()
        ? OptionalLong.empty()
        : span.memory().space().cudaAddress(span.slice(index, elements(byteSize())));
  }

  /** Notes that the link is done with it. */
  final void leaveLink() {
    if (isDone()) {
      progress.abandoned.remove(this);
    }
    link = null;
  }

  /** Finishes the copies that are under way, before the span goes back to the program. */
  final void closeConveyor() {
    Conveyor closing = conveyor;
    if (closing != null) {
      conveyor = null;
      closing.close();
    }
  }

  private @Nullable Conveyor conveyorFor(long pieceBytes) {
    if (!span.isOnHost() && conveyor == null && pieceBytes < byteSize() && !isDone()) {
      Span range = span.slice(index, elements(byteSize()));
      conveyor = span.memory().space().openConveyor(range.parts()).orElse(null);
    }
    return conveyor;
  }

  final long elements(long bytes) {
    return countIn(span, bytes);
  }

  /** A transport may cut at any multiple of 8, which can be the middle of a complex double. */
  private Span unitsFor(long offset, long bytes) {
    return ((offset | bytes) & (type().bytes() - 1)) == 0 ? span : span.parts();
  }

  private long indexIn(Span units, long offset) {
    return countIn(units, index * type().bytes() + offset);
  }

  private static long countIn(Span units, long bytes) {
    return bytes >> Integer.numberOfTrailingZeros(units.type().bytes());
  }
}
