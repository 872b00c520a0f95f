package dev.tutti.engine.session;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.link.Host;
import dev.tutti.engine.progress.Operation;
import dev.tutti.engine.progress.Progress;
import dev.tutti.engine.spi.SharedMemory;
import dev.tutti.spi.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * The memory that a program has allocated through one world's communicators. It is the transport's
 * shared memory while that has room.
 */
final class Allocations {
  private static final int CACHE_LINE_BYTES = 64;

  private record Allocation(Span span, Runnable release) {}

  /** Memory that the program has freed, and that a failed call or a routine may still reach. */
  private record Deferred(Allocation allocation, List<BooleanSupplier> routinesAreOver) {}

  private final Host host;
  private final Progress progress;
  private final IdentityHashMap<Memory, Allocation> live = new IdentityHashMap<>(0);
  private final List<Deferred> deferred = new ArrayList<>(0);

  Allocations(Host host, Progress progress) {
    this.host = host;
    this.progress = progress;
  }

  Span allocate(Member member, ElementType type, long length) {
    long longest = (Long.MAX_VALUE - CACHE_LINE_BYTES) / type.bytes();
    if (length < 0 || length > longest) {
      throw member.invalid("allocate", "length %d is outside 0..%d".formatted(length, longest));
    }
    releaseDeferred();
    Allocation allocation =
        host.sharedMemory()
            .flatMap(shared -> allocateShared(shared, type, length))
            .orElseGet(() -> allocatePrivate(member, type, length));
    live.put(allocation.span.memory(), allocation);
    return allocation.span;
  }

  private Optional<Allocation> allocateShared(SharedMemory shared, ElementType type, long length) {
    return shared
        .allocate(length * type.bytes())
        .map(bytes -> {
          Span span = Span.of(bytes, type);
          return new Allocation(span, () -> shared.free(bytes, isAbandoned(span)));
        });
  }

  @SuppressWarnings("MustBeClosedChecker") // The allocation's release closes the arena.
  private static Allocation allocatePrivate(Member member, ElementType type, long length) {
    Arena arena = Arena.ofShared();
    try {
      MemorySegment bytes = arena.allocate(length * type.bytes(), CACHE_LINE_BYTES);
      return new Allocation(Span.of(bytes, type), arena::close);
    } catch (OutOfMemoryError e) {
      throw member.invalid(
          "allocate", "there is no room for %s[%d]: %s".formatted(type, length, e.getMessage()));
    }
  }

  void free(Member member, Span span) {
    Allocation allocation = span == null ? null : live.get(span.memory());
    if (allocation == null) {
      throw member.invalid("free", span + " is not from allocate, or is freed already");
    }
    requireUnused(member, "free", allocation);
    live.remove(span.memory());
    List<BooleanSupplier> routinesAreOver =
        progress.openCalls().stream()
            .filter(Operation::mayUseOtherSpans)
            .map(Allocations::hasCompletedAgain)
            .toList();
    deferred.add(new Deferred(allocation, routinesAreOver));
    releaseDeferred();
  }

  void freeAll(Member member) {
    live.values().forEach(allocation -> requireUnused(member, "close", allocation));
    releaseAll();
  }

  void releaseAll() {
    live.values().forEach(allocation -> allocation.release.run());
    live.clear();
    deferred.forEach(each -> each.allocation.release.run());
    deferred.clear();
  }

  private void releaseDeferred() {
    deferred.removeIf(each -> {
      boolean isUnused =
          !isAbandoned(each.allocation.span)
              && each.routinesAreOver.stream().allMatch(BooleanSupplier::getAsBoolean);
      if (isUnused) {
        each.allocation.release.run();
      }
      return isUnused;
    });
  }

  private boolean isAbandoned(Span span) {
    return progress.abandoned.usesAny(span::overlaps);
  }

  /** A persistent request may be pending again by the time that this is asked. */
  private static BooleanSupplier hasCompletedAgain(Operation operation) {
    long before = operation.completionNumber;
    return () -> operation.completionNumber != before;
  }

  /** A transport may have given the bare address to native code, which nothing else would stop. */
  private void requireUnused(Member member, String call, Allocation allocation) {
    progress.requireUnused(member, call, "the allocated memory", allocation.span::overlaps);
  }
}
