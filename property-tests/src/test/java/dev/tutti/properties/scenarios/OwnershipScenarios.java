package dev.tutti.properties.scenarios;

import static dev.tutti.properties.scenarios.Ring.next;
import static dev.tutti.properties.scenarios.Ring.previous;
import static dev.tutti.properties.support.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.TuttiException.Kind;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.grid.Topology;
import dev.tutti.index.IndexMap;
import dev.tutti.partition.Partition;
import java.lang.foreign.MemorySegment;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Who owns memory and messages, and when they are given back. */
public final class OwnershipScenarios {
  private OwnershipScenarios() {}

  public static void aReadOnlyViewOverlapsItsArray(Communicator comm) {
    int size = comm.size();
    int[] array = new int[2 * size];
    Span whole = Span.of(array);
    List<Span> views =
        List.of(
            Span.of(MemorySegment.ofArray(array).asReadOnly(), ElementType.INT),
            Span.of(IntBuffer.wrap(array).asReadOnlyBuffer()));
    for (Span view : views) {
      assertFails(Kind.INVALID_ARGUMENT, () -> comm.alltoall(view, whole), "overlaps");
      assertThat(views).allMatch(view::overlaps);
      assertThat(view.overlaps(Span.of(array.clone()))).isFalse();
      whole.setInt(0, comm.rank() + 1);
      comm.allreduce(view.slice(0, size), whole.slice(size, size), Op.MAX);
      assertThat(array[size]).isEqualTo(size);
    }
  }

  public static void freeRefusesWhatAPendingMapWillUse(Communicator comm) {
    long first = 10L * next(comm);
    IndexMap map =
        IndexMap.of(
            comm,
            Partition.balanced(10L * comm.size(), comm.size()),
            Span.of(new long[] {first + 7, first + 2, first + 7, first + 4}));
    Span entries = comm.allocateDoubles(10);
    Span slots = comm.allocateDoubles(4);
    refusesWhilePending(comm, () -> map.gatherAsync(entries, slots), slots);
    refusesWhilePending(comm, () -> map.scatterReduceAsync(slots, entries, Op.SUM), entries);
    comm.free(entries);
    comm.free(slots);
  }

  public static void freeRefusesWhatAPendingHaloWillUse(Communicator comm) {
    Halo halo =
        Halo.withCorners(
            Grid.of(comm, Topology.automatic(3).periodic(0, 1, 2)), new long[] {3, 3, 3}, 1);
    Span field = comm.allocateDoubles(halo.length());
    refusesWhilePending(comm, () -> halo.exchangeAsync(field), field);
    comm.free(field);
  }

  public static void memoryLastsForARoutineThatHasNotNamedItYet(Communicator comm) {
    Span late = comm.allocateInts(1);
    late.setInt(0, 7);
    int[] copy = {0};
    boolean[] mayGoOn = {false};
    PersistentRequest routine =
        comm.openChannel()
            .prepare(
                "late",
                (steps, stage) -> {
                  if (stage == 0) {
                    steps.until(() -> mayGoOn[0]);
                  } else {
                    steps.copy(late, 0, Span.of(copy), 0, 1);
                  }
                  return stage == 0;
                });
    routine.start();
    comm.free(late);
    mayGoOn[0] = true;
    routine.await();
    assertThat(copy).containsExactly(7);
    comm.free(comm.allocateInts(1));
    assertThat(late.memory().isAccessible()).isFalse();
  }

  public static void messagesToAClosedCommunicatorAreDropped(Communicator comm) {
    for (int bytes : new int[] {1000, 100_000}) {
      for (boolean closesFirst : new boolean[] {false, true}) {
        Request send;
        try (Communicator twin = comm.duplicate()) {
          if (closesFirst && comm.rank() > 0) {
            twin.close();
          }
          comm.barrier();
          send =
              (comm.isRoot() ? twin : comm)
                  .sendAsync(
                      Span.of(new byte[bytes]),
                      comm.isRoot() ? next(comm) : Communicator.NO_RANK,
                      0);
          comm.barrier();
        }
        send.await();
        comm.barrier();
      }
    }
  }

  public static void whatIsPendingOnAClosedCommunicatorCompletes(Communicator comm) {
    int[] received = {-1};
    int[] sum = {1};
    List<Request> requests = new ArrayList<>();
    try (Communicator twin = comm.duplicate()) {
      requests.add(twin.receiveAsync(Span.of(received), Communicator.ANY_SOURCE, 0));
      requests.add(twin.allreduceAsync(Span.of(sum), Op.SUM));
      requests.add(twin.sendAsync(Span.of(new int[] {comm.rank()}), next(comm), 0));
    }
    Request.awaitAll(requests);
    assertThat(received).containsExactly(previous(comm));
    assertThat(sum).containsExactly(comm.size());
  }

  public static void noValueComesFromNoRank(Communicator comm) {
    assertFails(
        Kind.INVALID_ARGUMENT,
        () -> comm.receiveValue(Codec.STRING, Communicator.NO_RANK, 0),
        "receiveValue on rank " + comm.rank(),
        "NO_RANK");
  }

  public static void aStringOfNegativeLengthIsRefused(Communicator comm) {
    Request send = comm.sendAsync(Span.of(new byte[] {-1, -1, -1, -2}), next(comm), 0);
    assertFails(
        Kind.RANK_FAILED, () -> comm.receiveValue(Codec.STRING, previous(comm), 0), "length is -2");
    send.await();
  }

  /** The other ranks start only once the root has tried, so its request is pending then. */
  private static void refusesWhilePending(Communicator comm, Supplier<Request> start, Span memory) {
    Span unrelated = comm.allocateInts(1);
    if (!comm.isRoot()) {
      comm.barrier();
    }
    Request request = start.get();
    comm.free(unrelated);
    if (comm.isRoot() && comm.size() > 1) {
      assertFails(Kind.INVALID_STATE, () -> comm.free(memory), "still uses");
      comm.barrier();
    }
    request.await();
  }
}
