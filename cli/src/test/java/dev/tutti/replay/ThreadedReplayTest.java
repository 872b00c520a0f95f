package dev.tutti.replay;

import static dev.tutti.Communicator.ANY_SOURCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Message;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.RequestSet;
import dev.tutti.ResultRequest;
import dev.tutti.Span;
import dev.tutti.cli.timeline.Timeline;
import dev.tutti.diagnostics.journal.Journal;
import dev.tutti.simulator.Simulator;
import dev.tutti.simulator.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A replay makes a rank's threads call in the recorded order. */
class ThreadedReplayTest {
  private static final int RANKS = 3;
  private static final int ROUNDS = 6;

  @Test
  void eachThreadLearnsWhatItLearntThen() throws IOException {
    Journals.Main<List<List<String>>> main = open -> run(open, 0);
    for (int seed = 0; seed < 8; seed++) {
      try (Journals journal = new Journals()) {
        List<List<List<String>>> seen = journal.record(Simulator.of(RANKS).seed(seed), RANKS, main);
        for (int rank = 0; rank < RANKS; rank++) {
          assertThat(Journals.replay(journal.folder, rank, main)).isEqualTo(seen.get(rank));
        }
        Trace trace = Timeline.of(Journal.open(journal.folder)).trace();
        assertThat(trace.calls()).allMatch(Trace.Call::isComplete);
        assertThat(trace.messages()).hasSize(3 * ROUNDS * RANKS);
      }
    }
  }

  @Test
  @Tag("extended")
  void aThreadThatCallsOtherwiseIsReported() throws IOException {
    try (Journals journal = new Journals()) {
      var _ = journal.record(Simulator.of(RANKS), RANKS, open -> run(open, 0));
      assertThatThrownBy(() -> Journals.replay(journal.folder, 0, open -> run(open, 1)))
          .hasMessageContaining("differs");
    }
  }

  @Test
  @Tag("extended")
  void aThreadMayComputeForLongWhileAnotherCallsOften() throws IOException {
    try (Journals journal = new Journals()) {
      var _ = journal.record(Simulator.of(1), 1, open -> computeBesideCalls(open, 1500, 50));
      assertThat(
              Journals.<Integer>replay(
                  journal.folder, 0, open -> computeBesideCalls(open, 6500, 0)))
          .isOne();
    }
  }

  @Test
  void theTimelineNamesAStuckCallThoughALaterOneReturned() throws IOException {
    try (Journals journal = new Journals()) {
      Journals.Main<Trace> main =
          open -> {
            try (Communicator world = open.get()) {
              CompletableFuture<Message> stuck =
                  CompletableFuture.supplyAsync(
                      () -> world.receive(0, 7), Thread::startVirtualThread);
              Trace trace;
              do {
                world.send(Span.of(new int[1]), Communicator.NO_RANK, 0);
                trace = Timeline.of(Journal.open(journal.folder)).trace();
              } while (!trace.calls().toString().contains("tag 7"));
              world.barrier();
              trace = Timeline.of(Journal.open(journal.folder)).trace();
              world.send(Span.of(new int[1]), 0, 7);
              stuck.join();
              return trace;
            }
          };
      assertThat(journal.record(Simulator.of(1), 1, main).getFirst().failure().toString())
          .contains("the record of rank 0 ends in receive");
    }
  }

  private static int computeBesideCalls(Supplier<Communicator> open, int millis, int gapMillis) {
    try (Communicator world = open.get()) {
      Runnable calls =
          () -> {
            for (int i = 0; i < 40; i++) {
              after(gapMillis);
              world.barrier();
            }
          };
      CompletableFuture<Void> other = CompletableFuture.runAsync(calls, Thread::startVirtualThread);
      after(millis);
      world.send(Span.of(new int[1]), Communicator.NO_RANK, 0);
      other.join();
      return world.size();
    }
  }

  private static void after(int millis) {
    new CompletableFuture<>().completeOnTimeout(0, millis, TimeUnit.MILLISECONDS).join();
  }

  private static List<List<String>> run(Supplier<Communicator> open, int lastTagShift) {
    try (Communicator world = open.get();
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      Communicator reversed = world.subset(2, 1, 0);
      return Stream.<Supplier<List<String>>>of(
              () -> blocking(world),
              () -> inSets(reversed, lastTagShift),
              () -> polling(world),
              () -> List.of("" + world.allreduce(world.translateRank(0, reversed), Op.SUM)))
          .map(work -> CompletableFuture.supplyAsync(work, threads))
          .toList()
          .stream()
          .map(CompletableFuture::join)
          .toList();
    }
  }

  private static List<String> blocking(Communicator comm) {
    List<Request> sent = new ArrayList<>();
    List<String> seen = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      sent.add(comm.sendValueAsync("r" + round, Codec.STRING, (comm.rank() + round) % RANKS, 0));
      seen.add("" + comm.receiveValueWithSource(Codec.STRING, ANY_SOURCE, 0));
    }
    Request.awaitAll(sent);
    return seen;
  }

  private static List<String> inSets(Communicator comm, int lastTagShift) {
    RequestSet<ResultRequest<Message>> set = new RequestSet<>();
    for (int round = 0; round < ROUNDS; round++) {
      ResultRequest<Message> receive = comm.receiveAsync(ANY_SOURCE, round);
      set.add(receive, receive);
    }
    for (int round = 0; round < ROUNDS; round++) {
      int tag = round + (round == ROUNDS - 1 ? lastTagShift : 0);
      comm.sendSynchronous(Span.of(new int[round]), (comm.rank() + round) % RANKS, tag);
    }
    List<String> seen = new ArrayList<>();
    while (!set.isEmpty()) {
      seen.add("" + set.awaitSome().stream().map(ResultRequest::result).toList());
    }
    return seen;
  }

  private static List<String> polling(Communicator comm) {
    List<String> seen = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      Request sent = comm.sendAsync(Span.of(new long[1]), (comm.rank() + 1) % RANKS, 1);
      int misses = 0;
      while (comm.tryProbe(ANY_SOURCE, 1).isEmpty()) {
        misses++;
      }
      seen.add(misses + " " + comm.receive(ANY_SOURCE, 1));
      sent.toFuture().join();
    }
    return seen;
  }
}
