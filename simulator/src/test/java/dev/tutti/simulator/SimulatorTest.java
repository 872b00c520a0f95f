package dev.tutti.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.choice.SeededChoices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimulatorTest {
  /** Its result depends on the schedule: the order of arrivals, and the virtual time. */
  private static String race(Communicator comm) {
    StringBuilder story = new StringBuilder();
    if (comm.isRoot()) {
      for (int i = 1; i < comm.size(); i++) {
        story.append(comm.receive(Communicator.ANY_SOURCE, 0).source());
      }
    } else {
      Request send = comm.sendAsync(Span.of(new int[1]), 0, 0);
      while (!send.test()) {
        story.append('.');
      }
    }
    return story + " at " + comm.allreduce(comm.time(), Op.MAX);
  }

  @Test
  void returnsEachRanksResult() {
    assertThat(Simulator.run(4, comm -> comm.scan(comm.rank(), Op.SUM)))
        .containsExactly(0, 1, 3, 6);
    assertThat(Simulator.<String>run(2, _ -> null)).containsExactly(null, null);
  }

  @Test
  void ranksAreVirtualThreadsThatRunOneAtATime() {
    AtomicInteger running = new AtomicInteger();
    Simulator.of(8)
        .seed(3)
        .run(comm -> {
          assertThat(Thread.currentThread().isVirtual()).isTrue();
          for (int i = 0; i < 3; i++) {
            assertThat(running.incrementAndGet()).isEqualTo(1);
            Thread.sleep(1);
            running.decrementAndGet();
            comm.barrier();
          }
        });
  }

  @Test
  void seedsReachEveryOrderOfARace() {
    assertThat(
            IntStream.range(0, 100)
                .mapToObj(seed ->
                    Simulator.of(4).seed(seed).run(SimulatorTest::race).getFirst().substring(0, 3))
                .distinct())
        .containsExactlyInAnyOrder("123", "132", "213", "231", "312", "321");
  }

  @Test
  void thousandsOfRunsSideBySideEachRepeatTheirSeed() throws Exception {
    List<List<String>> alone =
        IntStream.range(0, 20)
            .mapToObj(seed -> Simulator.of(4).seed(seed).run(SimulatorTest::race))
            .toList();
    List<Future<List<String>>> together;
    try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
      together =
          IntStream.range(0, 2000)
              .mapToObj(
                  i -> executor.submit(() -> Simulator.of(4).seed(i % 20).run(SimulatorTest::race)))
              .toList();
    }
    for (int i = 0; i < together.size(); i++) {
      assertThat(together.get(i).get()).isEqualTo(alone.get(i % 20));
    }
  }

  @Test
  void theRecordedChoicesAloneReplayARun() {
    for (int seed = 0; seed < 20; seed++) {
      Choices seeded = new SeededChoices(seed, true);
      List<Integer> answers = new ArrayList<>();
      Choices recording =
          (choice, rank, options) -> {
            answers.add(seeded.choose(choice, rank, options));
            return answers.getLast();
          };
      List<String> original = Simulator.of(5).run(recording, SimulatorTest::race);

      Iterator<Integer> replay = answers.iterator();
      assertThat(Simulator.of(5).run((Choices) (_, _, _) -> replay.next(), SimulatorTest::race))
          .isEqualTo(original);
      assertThat(replay).isExhausted();
    }
  }

  @Test
  void theClockIsVirtual() {
    List<Double> times =
        Simulator.run(
            2,
            comm -> {
              Thread.sleep(50);
              comm.barrier();
              return comm.time();
            });
    assertThat(times).allSatisfy(time -> assertThat(time).isStrictlyBetween(0.0, 0.001));
  }

  @Test
  void tuttiRunInsideARankJoinsTheSimulation() {
    List<String> seen = new ArrayList<>();
    Simulator.run(
        2,
        _ -> {
          Tutti.run(comm -> seen.add(comm.toString()));
        });
    assertThat(seen).containsExactlyInAnyOrder("rank 0 of 2 on sim", "rank 1 of 2 on sim");
  }

  @Test
  void manyRanksFit() {
    assertThat(Simulator.run(3000, comm -> comm.allreduce(1, Op.SUM)))
        .hasSize(3000)
        .containsOnly(3000);
  }

  @Test
  void aBadRankCountIsRefused() {
    assertThatThrownBy(() -> Simulator.of(0)).hasMessageContaining("0 is outside 1..");
  }

  @Test
  void aServerThatWaitsForAnyClientServesThemInTurn() {
    List<List<Integer>> served =
        Simulator.runWithResults(
            5,
            comm -> {
              List<Integer> order = new ArrayList<>();
              Span task = Span.of(new int[1]);
              if (!comm.isRoot()) {
                for (int i = 0; i < 10; i++) {
                  comm.send(task, 0, 0);
                }
                return order;
              }
              Request[] requests = new Request[4];
              Arrays.setAll(requests, client -> comm.receiveAsync(task.copy(), client + 1, 0));
              for (int client = Request.awaitAny(requests);
                  client >= 0;
                  client = Request.awaitAny(requests)) {
                order.add(client);
                if (Collections.frequency(order, client) < 10) {
                  requests[client] = comm.receiveAsync(task.copy(), client + 1, 0);
                }
              }
              return order;
            });
    assertThat(served.getFirst()).hasSize(40);
    for (int turn = 0; turn < 40; turn += 4) {
      assertThat(served.getFirst().subList(turn, turn + 4)).containsExactlyInAnyOrder(0, 1, 2, 3);
    }
  }
}
