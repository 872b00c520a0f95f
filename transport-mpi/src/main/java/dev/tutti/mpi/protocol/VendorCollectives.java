package dev.tutti.mpi.protocol;

import dev.tutti.TuttiException;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.Group;
import dev.tutti.mpi.binding.MpiCommunicator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Hands collectives to MPI. Only those of a session's own communicator qualify, because MPI needs
 * them in the same order on all ranks, and different communicators promise none.
 */
final class VendorCollectives {
  private static final long PATIENCE_NANOS = 100_000_000;

  private final MpiCommunicator comm;
  private final MpiTraffic traffic;
  private final ArrayDeque<VendorCall> spare = new ArrayDeque<>();

  // One that fails stays here, because MPI may still use its memory.
  private final List<VendorCall> running = new ArrayList<>();
  private int session;
  private int worldId;

  VendorCollectives(MpiCommunicator comm, MpiTraffic traffic) {
    this.comm = comm;
    this.traffic = traffic;
  }

  void begin(int session, Group world) {
    this.session = session;
    worldId = world.id();
  }

  boolean isBusy() {
    return !running.isEmpty();
  }

  Optional<BooleanSupplier> takeOver(Call collective) {
    if (collective.group().id() != worldId || !VendorCall.suits(collective)) {
      return Optional.empty();
    }
    VendorCall call = spare.isEmpty() ? new VendorCall(comm.newRequest()) : spare.removeLast();
    running.add(call);
    call.start(collective);
    long number = ++traffic.sessions.collectivesStarted;
    long startNanos = System.nanoTime();
    return Optional.of(() -> {
      if (call.test()) {
        running.remove(call);
        spare.add(call);
        return true;
      }
      if (System.nanoTime() - startNanos > PATIENCE_NANOS) {
        failIfSkipped(collective, number);
      }
      return false;
    });
  }

  /** Asks only as far as the next rank that still runs. If that is stuck too, it asks further. */
  private void failIfSkipped(Call collective, long number) {
    for (int distance = 1; distance < comm.size(); distance++) {
      MpiPeer peer = traffic.peer((comm.rank() + distance) % comm.size());
      if (!traffic.sessions.hasFinished(peer, session)) {
        return;
      }
      if (peer.collectivesItStarted < number) {
        throw new TuttiException(
            TuttiException.Kind.PEER_FINISHED,
            "%s on rank %d: it waits for rank %d, which has finished"
                .formatted(collective, comm.rank(), peer.rank));
      }
    }
  }
}
