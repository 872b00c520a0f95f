package dev.tutti.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The types' codes and stored forms are part of the journal format. Never change the files. */
class TypeFixtureTest {
  private static final Path JOURNAL = Path.of("src/test/resources/journals/v2-types");

  @Test
  void everyRankReplaysAsItRan() throws IOException {
    List<String> seen = new ArrayList<>();
    for (int rank = 0; rank < TypeTour.RANKS; rank++) {
      seen.addAll(Journals.replay(JOURNAL, rank, open -> TypeTour.run(open.get())));
    }
    assertThat(seen).isEqualTo(Files.readAllLines(Path.of(JOURNAL + ".txt")));
  }
}
