package dev.tutti.mpi.protocol;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.mpi.binding.MpiRequest;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * Takes what is still in flight before MPI is finalised. Until all ranks have come this far it
 * answers those that wait for this one, so they fail rather than hang. As an inbox, it drops what
 * nobody received.
 */
final class TrafficDrain implements Inbox {
  private final MpiTraffic traffic;
  private final Backoff backoff = new Backoff(/* takesTurns= */ true);

  TrafficDrain(MpiTraffic traffic) {
    this.traffic = traffic;
  }

  /** Only answers those that wait for this rank, and only for a while. */
  void answerFor(Duration time) {
    long start = System.nanoTime();
    pollUntil(() -> System.nanoTime() - start > time.toNanos());
  }

  void run() {
    traffic.sessions.finish(Integer.MAX_VALUE);
    MpiRequest request = traffic.comm.newRequest();
    request.barrier();
    pollUntil(request::test);
    // From here on nobody posts an envelope, so the ranks can count those that are under way.
    traffic.sessions.fallSilent();
    MemorySegment underWay = Arena.global().allocate(JAVA_LONG);
    do {
      traffic.poll(this);
      underWay.set(JAVA_LONG, 0, traffic.outbox.count() - traffic.ring.count());
      request.allreduce(underWay.address(), 1, ElementType.LONG, Op.Kind.SUM);
      pollUntil(request::test);
    } while (underWay.get(JAVA_LONG, 0) != 0);
    pollUntil(traffic.outbox::isEmpty);
    traffic.ring.close();
  }

  @Override
  public void received(
      int source,
      long context,
      long tag,
      ElementType type,
      MemorySegment payload,
      long offset,
      int bytes) {}

  @Override
  public void offered(
      int source, long context, long tag, ElementType type, long bytes, long transfer) {}

  private void pollUntil(BooleanSupplier condition) {
    for (long attempt = 0; !condition.getAsBoolean(); ) {
      if (traffic.poll(this)) {
        attempt = 0;
      } else {
        backoff.idle(attempt++, /* unseenProgress= */ false);
      }
    }
  }
}
