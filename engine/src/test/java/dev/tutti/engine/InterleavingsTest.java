package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;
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
import java.util.stream.Stream;
import org.jetbrains.lincheck.Lincheck;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Lincheck runs the threads of one rank in many chosen interleavings, and reports one that hangs.
 */
@Tag("extended")
class InterleavingsTest {
  /** On a JDK that it cannot instrument, Lincheck passes everything. */
  @Test
  void aPlantedRaceIsFound() {
    assertThatThrownBy(() ->
            Lincheck.runConcurrentTest(
                300,
                () -> {
                  int[] count = {0};
                  together(() -> count[0]++, () -> count[0]++);
                  assertThat(count[0]).isEqualTo(2);
                }))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void theGuardLetsOneThreadInAtATime() {
    Lincheck.runConcurrentTest(
        300,
        () -> {
          CallGuard guard = new CallGuard(0);
          int[] count = {0};
          Runnable call =
              () -> {
                guard.enter("call");
                count[0]++;
                guard.leave();
              };
          together(call, call, call);
          assertThat(count[0]).isEqualTo(3);
        });
  }

  @Test
  void everyBlockedThreadIsWokenWhoeverPolls() {
    Lincheck.runConcurrentTest(
        150,
        () -> {
          Communicator comm = alone();
          int[] got = new int[2];
          together(
              () -> comm.receive(Span.of(got).slice(0, 1), 0, 0),
              () -> comm.receive(Span.of(got).slice(1, 1), 0, 1),
              () -> {
                comm.send(Span.of(new int[] {5}), 0, 0);
                comm.send(Span.of(new int[] {6}), 0, 1);
              });
          assertThat(got).containsExactly(5, 6);
        });
  }

  /** A rank that only spins while it waits, which Lincheck recognises. */
  private static Communicator alone() {
    Connection port = TransportAdapter.connect(new Network(1, Map.of()).ports.getFirst());
    Connection spinning =
        new Connection(port.membership(), port.links(), port.host(), _ -> false, null);
    return new RankEngine(spinning, Tuning.of(Map.of()), List.of(), null).openSession().world();
  }

  private static void together(Runnable... bodies) {
    List<Thread> threads = Stream.of(bodies).map(Thread::new).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }
  }
}
