package dev.tutti.simulator.setup;

import java.time.Duration;

/**
 * When a run is taken for one that never ends.
 *
 * @param time on the wall clock, from its start
 * @param silence on the wall clock, in which no rank makes a call
 */
public record RunLimit(long calls, Duration time, Duration silence) {
  public static final Duration NEVER = Duration.ofDays(36_500);
  public static final RunLimit NONE = new RunLimit(Long.MAX_VALUE, NEVER, NEVER);
}
