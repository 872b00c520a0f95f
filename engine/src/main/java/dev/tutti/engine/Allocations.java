package dev.tutti.engine;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.TuttiException.Kind;
import dev.tutti.spi.Memory;
import java.lang.foreign.Arena;
import java.util.IdentityHashMap;

/** The memory that a program has allocated through one world's communicators. */
final class Allocations {
  private static final int CACHE_LINE_BYTES = 64;

  private final IdentityHashMap<Memory, Arena> arenas = new IdentityHashMap<>(0);

  @SuppressWarnings("MustBeClosedChecker") // free and freeAll close the arena.
  Span allocate(Member member, ElementType type, long length) {
    long longest = (Long.MAX_VALUE - CACHE_LINE_BYTES) / type.bytes();
    if (length < 0 || length > longest) {
      throw member.invalid("allocate", "length %d is outside 0..%d".formatted(length, longest));
    }
    Arena arena = Arena.ofShared();
    try {
      Span span = Span.of(arena.allocate(length * type.bytes(), CACHE_LINE_BYTES), type);
      arenas.put(span.memory(), arena);
      return span;
    } catch (OutOfMemoryError e) {
      throw member.invalid(
          "allocate", "there is no room for %s[%d]: %s".formatted(type, length, e.getMessage()));
    }
  }

  void free(Member member, Span span) {
    Arena arena = span == null ? null : arenas.get(span.memory());
    if (arena == null) {
      throw member.invalid("free", span + " is not from allocate, or is freed already");
    }
    requireUnused(member, "free", span.memory());
    arenas.remove(span.memory());
    arena.close();
  }

  void freeAll(Member member) {
    arenas.keySet().forEach(memory -> requireUnused(member, "close", memory));
    arenas.values().forEach(Arena::close);
    arenas.clear();
  }

  /** A transport may have given the bare address to native code, which nothing else would stop. */
  private static void requireUnused(Member member, String call, Memory memory) {
    Span whole = Span.of(memory, ElementType.BYTE);
    for (Operation pending : member.state.progress.pending.toList()) {
      if (pending.uses(whole)) {
        throw member.error(
            Kind.INVALID_STATE,
            call,
            "the pending %s still uses the allocated memory; await its request first"
                .formatted(pending));
      }
    }
  }
}
