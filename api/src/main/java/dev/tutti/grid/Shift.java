package dev.tutti.grid;

import dev.tutti.PersistentRequest;
import dev.tutti.Span;
import dev.tutti.spi.Channel;
import java.util.Arrays;

/** Messages that are tagged with the displacement that they travel by. */
final class Shift {
  private Shift() {}

  static PersistentRequest send(
      Channel channel, Span data, int peer, int[] towards, Caller caller) {
    caller.requireUsable(data, false);
    long tag = tag(towards, 1);
    return channel.prepare(
        "send(%s, towards %s)".formatted(data, Arrays.toString(towards)),
        (steps, _) -> {
          caller.requireUsable(data, false);
          steps.send(data, 0, data.length(), peer, tag);
          return false;
        });
  }

  static PersistentRequest receive(
      Channel channel, Span data, int peer, int[] from, Caller caller) {
    caller.requireUsable(data, true);
    long tag = tag(from, -1);
    return channel.prepare(
        "receive(%s, from %s)".formatted(data, Arrays.toString(from)),
        (steps, _) -> {
          caller.requireUsable(data, true);
          steps.receive(data, 0, data.length(), peer, tag);
          return false;
        });
  }

  /**
   * A 63-bit hash, because digits would limit the number of axes or the reach. Only displacements
   * that join the same two ranks need different tags.
   */
  private static long tag(int[] displacement, long sign) {
    long hash = 0;
    for (int step : displacement) {
      hash = mix(hash + sign * step);
    }
    return hash >>> 1;
  }

  /** One step of SplitMix64, written out so that ranks on different JDKs agree. */
  private static long mix(long value) {
    long z = value + 0x9e3779b97f4a7c15L;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
