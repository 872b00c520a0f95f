package dev.tutti.properties.scenarios;

import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.Communicator.ANY_TAG;
import static dev.tutti.PointToPoint.NO_RANK;
import static dev.tutti.properties.support.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Message;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.RequestSet;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.TuttiException.Kind;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.grid.Topology;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Several threads of a rank, of both kinds, communicate at the same time. */
public final class ThreadScenarios {
  private static final int THREADS = 4;

  private ThreadScenarios() {}

  public static void aBlockedThreadHoldsUpNoOther(Communicator comm) {
    int next = (comm.rank() + 1) % comm.size();
    CompletableFuture<Message> blocked = blockedIn(() -> comm.receive(ANY_SOURCE, 0));
    assertThat(comm.allreduce(1, Op.SUM)).isEqualTo(comm.size());
    comm.send(Span.of(new int[] {next}), next, 0);
    assertThat(blocked.join().data().getInt(0)).isEqualTo(comm.rank());
  }

  public static void threadsShareTheMessagesOfOneTag(Communicator comm) {
    int each = 10;
    int next = (comm.rank() + 1) % comm.size();
    List<Long> lengths = Collections.synchronizedList(new ArrayList<>());
    onThreads(
        2 * THREADS,
        thread -> {
          for (int i = 0; i < each; i++) {
            if (thread < THREADS) {
              long[] data = new long[600 * (each * thread + i)];
              Arrays.fill(data, data.length);
              comm.send(Span.of(data), next, 0);
            } else {
              long[] data = comm.receive(ANY_SOURCE, 0).data().toLongArray();
              assertThat(LongStream.of(data).sum()).isEqualTo((long) data.length * data.length);
              lengths.add(data.length / 600L);
            }
          }
        });
    assertThat(lengths)
        .containsExactlyInAnyOrderElementsOf(
            LongStream.range(0, (long) THREADS * each).boxed().toList());
  }

  public static void threadsWaitInEveryWayAtOnce(Communicator comm) {
    int next = (comm.rank() + 1) % comm.size();
    int previous = Math.floorMod(comm.rank() - 1, comm.size());
    onThreads(
        THREADS + 1,
        way -> {
          for (int round = 0; round < 5; round++) {
            Span got = Span.of(new int[1]);
            Request sent =
                comm.sendSynchronousAsync(Span.of(new int[] {10 * way + round}), next, way);
            if (way == 0) {
              comm.probe(ANY_SOURCE, way);
            }
            Request receive = comm.receiveAsync(got, previous, way);
            switch (way) {
              case 1 -> assertThat(Request.awaitAny(receive)).isZero();
              case 2 -> {
                while (!receive.test()) {
                  Thread.onSpinWait();
                }
              }
              case 3 -> receive.toFuture().join();
              default -> {
                RequestSet<Integer> set = new RequestSet<>();
                set.add(way, receive);
                assertThat(set.awaitSome()).containsExactly(way);
              }
            }
            assertThat(got.getInt(0)).isEqualTo(10 * way + round);
            sent.await();
          }
        });
  }

  public static void anInterruptedThreadGoesOnWaitingAndKeepsItsFlag(Communicator comm) {
    int next = (comm.rank() + 1) % comm.size();
    onThreads(
        THREADS,
        tag -> {
          Thread.currentThread().interrupt();
          for (int round = 0; round < 5; round++) {
            Span got = Span.of(new int[1]);
            comm.sendReceive(Span.of(new int[] {round}), next, tag, got, ANY_SOURCE, tag);
            assertThat(got.getInt(0)).isEqualTo(round);
          }
          assertThat(Thread.interrupted()).isTrue();
        });
  }

  public static void threadsMakeAndUseCommunicatorsAtOnce(Communicator comm) {
    List<Communicator> own = Stream.generate(comm::duplicate).limit(THREADS).toList();
    onThreads(
        THREADS,
        thread -> {
          for (int round = 0; round < 4; round++) {
            Communicator parent = own.get(thread);
            try (Communicator made =
                round % 2 == 0 ? parent.duplicate() : parent.split(0, -comm.rank())) {
              assertThat(made.allreduce(thread, Op.SUM)).isEqualTo(thread * comm.size());
              assertThat(made.allgatherStrings("t" + thread)).containsOnly("t" + thread);
            }
          }
        });
    own.forEach(Communicator::close);
  }

  public static void twoCollectivesAtOnceOnOneCommunicatorAreAnError(Communicator comm) {
    if (comm.size() == 1) {
      return; // Its collectives never wait.
    }
    if (comm.isRoot()) {
      CompletableFuture<Integer> first = blockedIn(() -> comm.allreduce(1, Op.SUM));
      assertFails(Kind.CONCURRENT_USE, () -> comm.allreduce(5, Op.SUM), "the same communicator");
      assertFails(Kind.CONCURRENT_USE, comm::barrierAsync, "give each a duplicate");
      comm.send(Span.of(new int[1]), 1, 0);
      assertThat(first.join()).isEqualTo(comm.size());
    } else {
      comm.receive(comm.rank() == 1 ? 0 : NO_RANK, 0);
      comm.allreduce(1, Op.SUM);
    }
  }

  public static void closingACommunicatorEndsTheReceivesBlockedOnIt(Communicator comm) {
    Communicator copy = comm.duplicate();
    CompletableFuture<Message> listener = blockedIn(() -> copy.receive(ANY_SOURCE, ANY_TAG));
    copy.close();
    assertThatThrownBy(listener::join)
        .hasMessageContaining("another thread has closed the communicator");
  }

  public static void memoryOfOneThreadIsRefusedOnceThereAreSeveral(Communicator comm) {
    try (Arena arena = Arena.ofConfined()) {
      Span confined = Span.of(arena.allocate(4), ElementType.INT);
      Request receive = comm.receiveAsync(confined, comm.rank(), 0);
      assertFails(Kind.CONCURRENT_USE, () -> receive.toFuture().join(), "for one thread only");
      comm.send(Span.of(new int[] {7}), comm.rank(), 0);
      receive.await();
      assertThat(confined.getInt(0)).isEqualTo(7);

      comm.barrierAsync().toFuture().join();
      assertFails(
          Kind.CONCURRENT_USE, () -> comm.sendAsync(confined, comm.rank(), 0), "Arena.ofShared");
      boolean[] isRoot = {comm.isRoot()};
      comm.allreduce(Span.of(isRoot), Op.LOGICAL_OR);
      assertThat(isRoot).containsExactly(true);
      // These faces travel through scratch memory.
      Topology ring = Topology.of(1, comm.size()).periodic(1);
      Halo halo = Halo.faces(Grid.of(comm, ring), new long[] {3, 2}, 0, 1);
      Span field = Span.of(arena.allocate(4 * 3 * 4), ElementType.INT);
      assertFails(Kind.CONCURRENT_USE, () -> halo.exchange(field), "Arena.ofShared");
    }
  }

  public static void aProbeSeesWhatAnotherThreadSendsToItsOwnRank(Communicator comm) {
    CompletableFuture<Status> probe = blockedIn(() -> comm.probe(comm.rank(), 3));
    Request sent = comm.sendAsync(Span.of(new int[2]), comm.rank(), 3);
    assertThat(probe.join().count()).isEqualTo(2);
    comm.receive(comm.rank(), 3);
    sent.await();
  }

  public static void aProbeOutlastsTheMessagesThatAnotherThreadTakes(Communicator comm) {
    int next = (comm.rank() + 1) % comm.size();
    int previous = Math.floorMod(comm.rank() - 1, comm.size());
    for (int tag = 0; tag < 10; tag++) {
      int round = tag;
      CompletableFuture<Status> probe = blockedIn(() -> comm.probe(previous, round));
      comm.barrier();
      Request first = comm.sendAsync(Span.of(new int[1]), next, tag);
      comm.receive(previous, tag);
      Request second = comm.sendAsync(Span.of(new int[1]), next, tag);
      assertThat(probe.join().tag()).isEqualTo(tag);
      comm.receive(previous, tag);
      Request.awaitAll(first, second);
    }
  }

  public static void aSecondThreadIsRefusedWhileConfinedMemoryIsPending(Communicator comm) {
    try (Arena arena = Arena.ofConfined()) {
      Span confined = Span.of(arena.allocate(4), ElementType.INT);
      Request receive = comm.receiveAsync(confined, comm.rank(), 0);
      Runnable send = () -> comm.send(Span.of(new int[] {7}), comm.rank(), 0);
      onThreads(1, _ -> assertFails(Kind.CONCURRENT_USE, send, "for one thread only"));
      send.run();
      receive.await();
      assertThat(confined.getInt(0)).isEqualTo(7);
    }
  }

  public static void threadsThatTakeTurnsMayEachUseConfinedMemory(Communicator comm) {
    for (int turn = 0; turn < 3; turn++) {
      onThreads(
          1,
          _ -> {
            try (Arena arena = Arena.ofConfined()) {
              Span one = Span.of(arena.allocateFrom(ValueLayout.JAVA_INT, 1), ElementType.INT);
              comm.allreduce(one, Op.SUM);
              assertThat(one.getInt(0)).isEqualTo(comm.size());
            }
          });
    }
  }

  /** Returns once another thread waits inside the call. */
  private static <T> CompletableFuture<T> blockedIn(Supplier<T> call) {
    CompletableFuture<Thread> thread = new CompletableFuture<>();
    CompletableFuture<T> result =
        CompletableFuture.supplyAsync(
            call, task -> thread.complete(Thread.ofPlatform().daemon().start(task)));
    while (!result.isDone()
        && Stream.of(thread.join().getStackTrace())
            .noneMatch(frame -> frame.getMethodName().equals("idle"))) {
      LockSupport.parkNanos(200_000);
    }
    return result;
  }

  private static void onThreads(int count, IntConsumer body) {
    CompletableFuture<Void> failed = new CompletableFuture<>();
    CompletableFuture<?>[] threads =
        IntStream.range(0, count)
            .mapToObj(number -> {
              Thread.Builder kind =
                  number % 2 == 0 ? Thread.ofVirtual() : Thread.ofPlatform().daemon();
              return CompletableFuture.runAsync(() -> body.accept(number), kind::start)
                  .whenComplete((_, thrown) -> {
                    if (thrown != null) {
                      failed.completeExceptionally(thrown);
                    }
                  });
            })
            .toArray(CompletableFuture<?>[]::new);
    CompletableFuture.anyOf(CompletableFuture.allOf(threads), failed).join();
  }
}
