package dev.tutti.simulator.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.simulator.Checker;
import dev.tutti.simulator.Finding;
import dev.tutti.simulator.Simulator;
import dev.tutti.simulator.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Scores both kinds of search on the corpus, and holds the published table to the score. */
@Tag("extended")
class CorpusTest {
  static List<Corpus> classes() {
    return List.of(
        OrderErrors.callOrdering(),
        ParameterErrors.invalidParameter(),
        ParameterErrors.parameterMatching(),
        RaceErrors.messageRace(),
        OwnershipErrors.localConcurrency(),
        OwnershipErrors.requestLifecycle(),
        OwnershipErrors.resourceLeak(),
        OrderErrors.bufferingHazard(),
        OrderErrors.inputHazard());
  }

  @ParameterizedTest
  @MethodSource("classes")
  void everyFaultIsFoundWithItsKindAndNoTwinIsFlagged(Corpus corpus) throws IOException {
    List<String> missed = new ArrayList<>();
    List<String> falseAlarms = new ArrayList<>();
    for (Corpus.Entry entry : corpus.entries) {
      Checker checker = Checker.of(Simulator.of(entry.ranks()).pollBudget(2000));
      for (Checker search : List.of(checker, checker.exhaustive())) {
        Verdict verdict =
            search.check(comm -> {
              entry.twins().run(comm, true);
            });
        if (verdict
            .finding()
            .filter(found -> found.kind() == entry.expected() && pointsIntoTheCorpus(found))
            .isEmpty()) {
          missed.add(entry.name() + "\n" + verdict);
        }
      }
      for (Checker search : List.of(checker.schedules(20), checker.exhaustive().schedules(200))) {
        search
            .check(comm -> {
              entry.twins().run(comm, false);
            })
            .finding()
            .ifPresent(found -> falseAlarms.add(entry.name() + "\n" + found));
      }
    }
    assertThat(missed).isEmpty();
    assertThat(falseAlarms).isEmpty();
    int programs = corpus.entries.size();
    assertThat(Files.readAllLines(Path.of("../docs/internals/verification.md")))
        .filteredOn(line -> line.startsWith("| " + corpus + " |"))
        .containsExactly("| %s | %d | %d | 0 |".formatted(corpus, programs, programs));
  }

  private static boolean pointsIntoTheCorpus(Finding finding) {
    return finding.sites().getFirst().sourceLine().contains(".corpus.");
  }
}
