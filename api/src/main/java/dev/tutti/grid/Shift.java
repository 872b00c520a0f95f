package dev.tutti.grid;

import dev.tutti.Communicator;
import dev.tutti.PersistentRequest;
import dev.tutti.Span;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Steps;
import java.util.Arrays;
import java.util.List;

/** Messages that are tagged with the displacement that they travel by. */
final class Shift {
  private Shift() {}

  static PersistentRequest send(
      Channel channel, Span data, int peer, int[] towards, Caller caller) {
    caller.requireUsable(data, false);
    return channel.prepare(
        "send(%s, towards %s)".formatted(data, Arrays.toString(towards)),
        new Transfer(data, peer, tag(towards, 1), false, caller));
  }

  static PersistentRequest receive(
      Channel channel, Span data, int peer, int[] from, Caller caller) {
    caller.requireUsable(data, true);
    return channel.prepare(
        "receive(%s, from %s)".formatted(data, Arrays.toString(from)),
        new Transfer(data, peer, tag(from, -1), true, caller));
  }

  private record Transfer(Span data, int peer, long tag, boolean receives, Caller caller)
      implements Routine {
    @Override
    public boolean plan(Steps steps, long stage) {
      caller.requireUsable(data, receives);
      if (receives) {
        steps.receive(data, 0, data.length(), peer, tag);
      } else {
        steps.send(data, 0, data.length(), peer, tag);
      }
      return false;
    }

    @Override
    public List<Span> reads() {
      return receives || peer == Communicator.NO_RANK ? List.of() : List.of(data);
    }

    @Override
    public List<Span> writes() {
      return receives && peer != Communicator.NO_RANK ? List.of(data) : List.of();
    }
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
