package dev.tutti.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.simulator.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Journals of calls on long lists of requests. */
class ManyRequestsTest {
  @Test
  void theJournalGrowsNoFasterThanTheList() throws IOException {
    assertThat(journalBytes(1600)).isLessThan(5 * journalBytes(400));
  }

  /** If this fails, stored journals no longer replay. Change the code, never the files. */
  @Test
  void bothVersionsReplayAsTheyRan() {
    List<Integer> ascending = IntStream.range(0, ManyRequests.STORED_COUNT).boxed().toList();
    assertThat(replayStored("v1-requests")).isEqualTo(ascending);
    assertThat(replayStored("v2-requests")).isEqualTo(ascending.reversed());
  }

  @Test
  void aDifferenceDeepInTheListIsFound() throws IOException {
    try (Journals journal = new Journals()) {
      journal.record(Simulator.of(1), 1, swapping(30, 30));
      assertThatThrownBy(() -> Journals.replay(journal.folder, 0, swapping(30, 31)))
          .hasMessageContainingAll("24 more", "the requests that are not shown differ");
    }
  }

  private static Journals.Main<Boolean> swapping(int one, int other) {
    return open -> {
      try (Communicator comm = open.get()) {
        Request[] requests =
            Stream.generate(() -> comm.sendAsync(Span.of(new int[1]), Communicator.NO_RANK, 0))
                .limit(40)
                .toArray(Request[]::new);
        Collections.swap(Arrays.asList(requests), one, other);
        Request.awaitAll(requests);
        return true;
      }
    };
  }

  private static List<Integer> replayStored(String name) {
    return Journals.replay(
        Path.of("src/test/resources/journals", name),
        0,
        open -> ManyRequests.run(open, ManyRequests.STORED_COUNT));
  }

  private static long journalBytes(int count) throws IOException {
    Journals.Main<List<Integer>> main = open -> ManyRequests.run(open, count);
    try (Journals journal = new Journals()) {
      List<Integer> order = journal.record(Simulator.of(1), 1, main).getFirst();
      assertThat(Journals.replay(journal.folder, 0, main)).hasSize(count).isEqualTo(order);
      return Files.size(journal.folder.resolve("rank-0.journal"));
    }
  }
}
