package dev.tutti.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.mpi.programs.SharedFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three ranks under a plain launcher find out who shares their memory. */
@Tag("extended")
class WithinHostTest {
  private static final String[] NONE_SHARE = {"0 holds []", "1 holds []", "2 holds []"};

  @TempDir(factory = MemoryDirectory.class)
  private Path memory;

  @TempDir private Path scratch;

  @Test
  void ranksThatOnlyShareAHostNameUseMpi() throws Exception {
    String first = "-Dtutti.dir=" + Files.createDirectory(memory.resolve("first"));
    String second = "-Dtutti.dir=" + Files.createDirectory(memory.resolve("second"));
    Run run = run(first, second, first);
    assertThat(run.lines())
        .containsExactlyInAnyOrder(
            "0 holds [0, 2] and shares",
            "1 holds []",
            "2 holds [0, 2] and shares",
            SemanticsTest.simulatedDigest());
    assertThat(run.err()).isEmpty();
    assertThat(memory.resolve("first")).isEmptyDirectory();
    assertThat(memory.resolve("second")).isEmptyDirectory();
  }

  @Test
  void aSettingSwitchesTheRingsOff() throws Exception {
    String off = "-Dtutti.mpi.rings=off";
    Run run = run(off, off, off);
    assertThat(run.lines()).contains(NONE_SHARE).contains(SemanticsTest.simulatedDigest());
    assertThat(run.err()).isEmpty();
  }

  @Test
  void withTooLittleSharedMemoryTheJobSaysSoOnceAndUsesMpi() throws Exception {
    String little = "-Dtutti.shm.budget=64k";
    Run run = run(little, little, little);
    assertThat(run.lines())
        .contains(SemanticsTest.simulatedDigest())
        .noneMatch(line -> line.contains("shares"));
    assertThat(run.err().lines())
        .singleElement()
        .asString()
        .contains("talk through MPI", "'64k' is below the least size, 100 KiB");
  }

  private Run run(String... optionByRank) throws Exception {
    List<List<String>> programs =
        Stream.of(optionByRank)
            .map(option -> Run.java(List.of(option, "-XX:TieredStopAtLevel=1"), SharedFiles.class))
            .toList();
    return Run.together(programs, scratch);
  }
}
