package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.engine.adapter.TransportAdapter;
import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.link.Connection;
import dev.tutti.engine.session.RankEngine;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Lincheck runs three threads of a rank in many chosen interleavings, and reports one that hangs.
 */
@Tag("extended")
class InterleavingsTest {
  public static class Counter {
    private int count;

    @Operation
    public int next() {
      return ++count;
    }
  }

  public static final class GuardedCounter {
    private final CallGuard guard = new CallGuard(0);
    private int count;

    @Operation
    public int next() {
      guard.enter("next");
      try {
        return ++count;
      } finally {
        guard.leave();
      }
    }
  }

  /** Two threads block in a receive, and a third sends to them. */
  public static final class Rank {
    private final AtomicInteger roles = new AtomicInteger();
    private final int[] got = new int[2];
    private final Span[] places = {Span.of(got).slice(0, 1), Span.of(got).slice(1, 1)};
    private final Span seven = Span.of(new int[] {7});
    private final Communicator comm;

    public Rank() {
      Connection port = TransportAdapter.connect(new Network(1, Map.of()).ports.getFirst());
      Connection spinning =
          new Connection(port.membership(), port.links(), port.host(), _ -> false, null);
      comm = new RankEngine(spinning, Tuning.of(Map.of()), List.of(), null).openSession().world();
    }

    @Operation
    public void act() {
      int role = roles.getAndIncrement();
      if (role < 2) {
        comm.receive(places[role], 0, role);
      } else {
        comm.send(seven, 0, 0);
        comm.send(seven, 0, 1);
      }
    }

    @Validate
    public void check() {
      if (got[0] != 7 || got[1] != 7) {
        throw new IllegalStateException("a message was not received");
      }
    }
  }

  /** On a JDK that it cannot instrument, Lincheck passes everything. */
  @Test
  void aPlantedRaceIsFound() {
    assertThatThrownBy(() -> threeThreads(100).check(Counter.class))
        .hasMessageContaining("Invalid execution results");
  }

  @Test
  void theGuardLetsOneThreadInAtATime() {
    threeThreads(1000).check(GuardedCounter.class);
  }

  @Test
  void everyBlockedThreadIsWokenWhoeverPolls() {
    threeThreads(100).verifier(EpsilonVerifier.class).check(Rank.class);
  }

  private static ModelCheckingOptions threeThreads(int interleavings) {
    return new ModelCheckingOptions()
        .iterations(1)
        .threads(3)
        .actorsPerThread(1)
        .actorsBefore(0)
        .actorsAfter(0)
        // Switches inside these would only dilute the search.
        .addGuarantee(
            ManagedStrategyGuaranteeKt.forClasses(name ->
                    name.matches(
                        "dev.tutti.(Span|host|copy|engine.matching).*|java.util.(stream.|[A-Z]).*"))
                .allMethods()
                .ignore())
        .hangingDetectionThreshold(12)
        .minimizeFailedScenario(false)
        .invocationsPerIteration(interleavings);
  }
}
