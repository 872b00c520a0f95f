package dev.tutti.engine.front;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.engine.call.Invocation;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What all views of one communicator share. Only the thread that holds the rank changes it. */
final class CallsInProgress {
  final ComposedNames names = new ComposedNames();
  final Invocation reused = new Invocation();
  boolean isReusing;

  /** In a shared rank, the collective call that a thread is in. */
  @Nullable Invocation collective;

  final Map<ElementType, Span> cells = new EnumMap<>(ElementType.class);
}
