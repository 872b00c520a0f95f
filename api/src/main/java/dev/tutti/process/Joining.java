package dev.tutti.process;

import java.util.function.Supplier;

/** Tells the engine by which a process joins its job from one that a program makes for itself. */
public final class Joining {
  private static final ScopedValue<Boolean> UNDER_WAY = ScopedValue.newInstance();

  private Joining() {}

  public static <T> T by(Supplier<T> opening) {
    return ScopedValue.where(UNDER_WAY, true).call(opening::get);
  }

  /** Whether {@code Tutti.open} is calling its provider on this thread. */
  public static boolean isUnderWay() {
    return UNDER_WAY.isBound();
  }
}
