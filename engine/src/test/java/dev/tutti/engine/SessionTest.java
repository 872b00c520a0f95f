package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.TuttiException.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Opening and closing, the clock, and the limits of the calls that move no data. */
class SessionTest extends TwoRanks {
  @Test
  void aSessionLastsWhileAnyWorldIsOpen() {
    port.sessions.clear();
    Engine engine = new Engine(port, EngineSettings.of(Map.of()));
    assertThat(engine.isInSession()).isFalse();
    Communicator outer = engine.openSession().world();
    engine.openSession().world().close();
    assertThat(engine.isInSession()).isTrue();
    assertThat(port.sessions).containsExactly("begin 1 of 2");
    outer.close();
    assertThat(engine.isInSession()).isFalse();
    engine.openSession().world().close();
    assertThat(port.sessions)
        .containsExactly("begin 1 of 2", "finish 1", "begin 2 of 2", "finish 2");
  }

  @Test
  void closingCancelsItsOwnReceivesAndNoOtherWorlds() {
    Communicator inner = Engine.openBeside(comm, EngineSettings.of(Map.of()));
    Request outers = comm.receiveAsync(ints(1), 1, 0);
    Request inners = inner.receiveAsync(ints(1), 1, 0);
    inner.close();
    assertThat(inners.await()).isEqualTo(Status.NONE);
    arrive(0, 7);
    assertThat(outers.await().count()).isOne();
  }

  @Test
  void closingWaitsForASendThatWillBeReceived() {
    Request receive = peer.receiveAsync(ints(LONG), 0, 0);
    Request send = comm.sendAsync(ints(LONG), 1, 0);
    port.onCall = _ -> receive.test();
    comm.close();
    port.onCall = _ -> {};
    assertThat(send.test()).isTrue();
  }

  @Test
  void timeCountsSecondsFromTheOpening() {
    port.nanos = 7_000_000_000L;
    Communicator later = Engine.openBeside(comm, EngineSettings.of(Map.of()));
    later.declareCompute(Duration.ofMillis(1500));
    assertThat(later.time()).isEqualTo(1.5);
    assertThat(comm.time()).isEqualTo(8.5);
  }

  @Test
  void computeTimeIsFromNothingToAYear() {
    Duration year = Duration.ofDays(365);
    comm.declareCompute(Duration.ZERO);
    comm.declareCompute(year);
    for (Duration bad : List.of(Duration.ofNanos(-1), year.plusNanos(1))) {
      assertFails(Kind.INVALID_ARGUMENT, () -> comm.declareCompute(bad), bad.toString());
    }
    assertThat(port.nanos).isEqualTo(year.toNanos());
  }

  @Test
  void anExitStatusIsFrom1To255() {
    for (int status : new int[] {1, 255}) {
      assertThatThrownBy(() -> comm.abort(status, "why"))
          .hasMessage("rank 0 aborted with status " + status + ": why");
    }
    assertFails(Kind.INVALID_ARGUMENT, () -> comm.abort(256, "why"), "1..255", "why");
  }

  @Test
  void anAllocationMayBeEmptyButNotBeyondAnyAddress() {
    assertThat(comm.allocateLongs(0).length()).isZero();
    assertFails(Kind.INVALID_ARGUMENT, () -> comm.allocateLongs(1L << 60), "is outside 0..");
    assertFails(Kind.INVALID_ARGUMENT, () -> comm.allocateLongs(1L << 55), "no room for long[");
  }

  @Test
  void aPersistentRequestCannotStartOnFreedMemory() {
    Span data = comm.allocateInts(1);
    PersistentRequest send = comm.prepareSend(data, 1, 0);
    comm.free(data);
    assertFails(Kind.INVALID_ARGUMENT, send::start, "freed");
  }

  @Test
  void theDefaultChunkGrowsWithTheRanksUpToALimit() {
    EngineSettings defaults = EngineSettings.of(Map.of());
    assertThat(defaults.chunkBytes(3)).isEqualTo(3 * 128 * 1024);
    assertThat(defaults.chunkBytes(1000)).isEqualTo(16 * 1024 * 1024);
  }

  @Test
  void settingsComeFromSystemProperties() {
    System.setProperty("tutti.credit", "3k");
    try {
      assertThat(EngineSettings.fromSystemProperties().creditBytes()).isEqualTo(3072);
    } finally {
      System.clearProperty("tutti.credit");
    }
  }

  @Test
  void closingAgainDoesNothingEvenDuringAnotherCall() {
    Communicator closed = Engine.openBeside(comm, EngineSettings.of(Map.of()));
    closed.close();
    Request receive = comm.receiveAsync(ints(1), 1, 0);
    port.onCall = _ -> closed.close();
    assertThat(receive.test()).isFalse();
    port.onCall = _ -> {};
  }

  @Test
  void timeLeavesOutTheWaitForTheSessionToBegin() {
    port.onCall = _ -> port.nanos += 700_000_000;
    Communicator world = new Engine(port, EngineSettings.of(Map.of())).openSession().world();
    port.onCall = _ -> {};
    assertThat(world.time()).isZero();
  }
}
