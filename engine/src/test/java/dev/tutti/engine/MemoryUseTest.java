package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.TuttiException.Kind;
import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.matching.UnexpectedMessage;
import dev.tutti.engine.matching.UnexpectedQueue;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.spi.Routine;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Whose memory the engine hands on, holds and allocates. */
class MemoryUseTest extends TwoRanks {
  @Test
  void aTransportGetsTheAddressOfContiguousNativeMemoryOnly() {
    Span memory = comm.allocateInts(3 * LONG);
    var _ =
        start((steps, _) -> {
          steps.send(memory, 5, LONG, 1, 0);
          steps.send(memory.strided(LONG, 1, 2), 0, LONG, 1, 0);
          steps.send(ints(LONG), 0, LONG, 1, 0);
          return false;
        });
    assertThat(network.offers)
        .extracting(Outgoing::nativeSegment)
        .containsExactly(
            Optional.of(memory.slice(5, LONG).segment()), Optional.empty(), Optional.empty());
    assertThat(network.offers.getFirst().nativeSegment().orElseThrow().byteSize())
        .isEqualTo(4 * LONG);
  }

  @Test
  void aTransportCanReadAMessageInPieces() {
    var _ = comm.sendAsync(Span.of(IntStream.range(0, LONG).toArray()), 1, 0);
    int[] piece = new int[3];
    network.offers.getFirst().read(40, MemorySegment.ofArray(piece), 4, 8);
    assertThat(piece).containsExactly(0, 10, 11);
  }

  @Test
  void onlyTheMemoryOfAPendingCollectiveCannotBeFreed() {
    Communicator inner = Engine.openBeside(comm, EngineSettings.of(Map.of()));
    Span result = inner.allocateInts(1);
    var _ = comm.reduceAsync(ints(1), result, Op.SUM, 0);
    inner.free(inner.allocateInts(1));
    assertFails(Kind.INVALID_STATE, () -> inner.free(result), "the pending reduce");
    assertFails(Kind.INVALID_STATE, inner::close, "close on rank 0", "the pending reduce");
    assertThat(result.memory().isAccessible()).isTrue();
  }

  @Test
  void freedMemoryLastsWhileACalledRoutineHasStagesToCome() {
    Span data = comm.allocateInts(1);
    MemorySegment.Scope lifetime = data.segment().scope();
    boolean[] mayGoOn = {false};
    Routine inner =
        (steps, stage) -> {
          steps.until(() -> mayGoOn[0]);
          return stage == 0;
        };
    Request outer = startCalling(inner);
    comm.free(data);
    assertThat(lifetime.isAlive()).isTrue();
    mayGoOn[0] = true;
    outer.await();
    comm.free(comm.allocateInts(1));
    assertThat(lifetime.isAlive()).isFalse();
  }

  @Test
  void freedMemoryGoesAtOnceIfEveryRoutineHasListedItsLastStage() {
    Span data = comm.allocateInts(1);
    MemorySegment.Scope lifetime = data.segment().scope();
    Routine inner =
        (steps, _) -> {
          steps.until(() -> false);
          return false;
        };
    var _ = startCalling(inner);
    comm.free(data);
    assertThat(lifetime.isAlive()).isFalse();
  }

  @Test
  void aRoutineCanCopyWithinASpan() {
    Span data = Span.of(new int[] {1, 2, 3, 4});
    start(
            (steps, _) -> {
              steps.copy(data, 0, data, 2, 2);
              return false;
            })
        .await();
    assertThat(data.toIntArray()).containsExactly(1, 2, 1, 2);
  }

  @Test
  void blockingCallsAllocateNothing() {
    Span data = ints(4);
    try (Communicator solo = Tutti.open()) {
      assertAllocatesNothing(() -> {
        solo.send(data, 0, 0);
        solo.probe(0, 0);
        solo.receive(data, 0, 0);
        solo.allreduce(data, Op.SUM);
      });
    }
  }

  @Test
  void aCallThatIsOverLetsGoOfItsSpans() {
    Communicator solo = Tutti.open();
    List<WeakReference<Span>> used = new ArrayList<>();
    Supplier<Span> tracked =
        () -> {
          Span span = ints(2);
          used.add(new WeakReference<>(span));
          return span;
        };
    solo.send(tracked.get(), 0, 0);
    solo.receive(tracked.get(), 0, 0);
    solo.allreduce(tracked.get(), tracked.get(), Op.SUM);
    arrive(0, 1);
    var _ = peer.broadcastAsync(ints(2), 1);
    comm.broadcast(tracked.get(), 1);

    System.gc();
    assertThat(used).allMatch(span -> span.refersTo(null));
    solo.close();
    comm.close();
  }

  @Test
  void earlyMessagesWithEverNewTagsAllocateNothing() {
    UnexpectedQueue arrivals = new UnexpectedQueue();
    long context = Contexts.of(1, Contexts.USER);
    long[] tag = {0};
    assertAllocatesNothing(
        () -> arrivals.remove(arrivals.add(1, context, tag[0]++, ElementType.BYTE, 1000, true)));
  }

  @Test
  void theBuffersOfABurstAreNotAllKept() {
    UnexpectedQueue arrivals = new UnexpectedQueue();
    Supplier<List<UnexpectedMessage>> burst =
        () ->
            IntStream.range(0, 500)
                .mapToObj(tag -> arrivals.add(1, 1, tag, ElementType.BYTE, 16 << 10, true))
                .toList();
    List<UnexpectedMessage> first = burst.get();
    first.forEach(arrivals::remove);
    assertThat(burst.get().stream().filter(first::contains).count()).isBetween(1L, 250L);
  }

  /** The JVM itself allocates now and then, as it links and compiles, so the best round counts. */
  private Request startCalling(Routine inner) {
    return start((steps, _) -> {
      steps.call(inner);
      return false;
    });
  }

  private static void assertAllocatesNothing(Runnable call) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 10; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 2000; i++) {
        call.run();
      }
      long allocated = threads.getCurrentThreadAllocatedBytes() - before;
      least = round < 5 ? least : Math.min(least, allocated);
    }
    assertThat(least).isZero();
  }
}
