package dev.tutti.diagnostics.intercept;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.TransportInfo;
import dev.tutti.spi.Memory;
import java.lang.foreign.Arena;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Set;

/** What the communicators from one {@code Tutti.open} share. */
final class JournaledWorld {
  private static final int CACHE_LINE_BYTES = 64;

  final CallHandler handler;
  final String host;
  final TransportInfo transport;

  /** The pending requests that receive, whose memory a close gives back. */
  final Set<CallOutcome> receiving = Collections.synchronizedSet(new LinkedHashSet<>());

  // Only a replay allocates here.
  private final IdentityHashMap<Memory, Arena> arenas = new IdentityHashMap<>();

  JournaledWorld(CallHandler handler, String host, TransportInfo transport) {
    this.handler = handler;
    this.host = host;
    this.transport = transport;
  }

  @SuppressWarnings("MustBeClosedChecker") // free and freeAll close the arena.
  Span allocate(ElementType type, long length) {
    Arena arena = Arena.ofShared();
    Span span = Span.of(arena.allocate(length * type.bytes(), CACHE_LINE_BYTES), type);
    arenas.put(span.memory(), arena);
    return span;
  }

  void free(Span span) {
    Arena arena = arenas.remove(span.memory());
    if (arena != null) {
      arena.close();
    }
  }

  void freeAll() {
    arenas.values().forEach(Arena::close);
    arenas.clear();
  }
}
