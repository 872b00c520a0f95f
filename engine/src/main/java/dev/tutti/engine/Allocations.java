package dev.tutti.engine;

import dev.tutti.ElementType;
import dev.tutti.Span;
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
    Arena arena = arenas.remove(span.memory());
    if (arena == null) {
      throw member.invalid("free", span + " is not from allocate, or is freed already");
    }
    arena.close();
  }

  void freeAll() {
    arenas.values().forEach(Arena::close);
    arenas.clear();
  }
}
