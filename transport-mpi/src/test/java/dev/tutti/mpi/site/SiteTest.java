package dev.tutti.mpi.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteTest {
  @TempDir private Path root;

  @Test
  void theLaunchersOwnLibraryBeatsOneOfTheSameName() throws IOException {
    Path link = Files.createSymbolicLink(root.resolve("mpirun"), file("five/bin/prterun"));
    Path own = file("five/lib/libmpi.so.40");
    Path other = file("four/lib/libmpi.so.40");
    Map<String, String> env = Map.of("LD_LIBRARY_PATH", other.getParent().toString());
    List<Family> families = List.of(Family.OPEN_MPI);
    assertThat(new LibrarySearch(families, Optional.of(link), env).firstInFolders())
        .contains(own.toRealPath().toString());
    assertThat(new LibrarySearch(families, Optional.empty(), env).firstInFolders())
        .contains(other.toString());
  }

  @Test
  void withNoMpiTheErrorSaysWhatWhereAndHow() {
    LibrarySearch search =
        new LibrarySearch(
            Optional.empty(), List.of("libabsent.so.1"), Map.of("MPI_HOME", root.toString()));
    assertThatThrownBy(() -> search.load(Optional.empty()))
        .hasMessageContainingAll(
            "libabsent.so.1", root.resolve("lib64").toString(), "apt install", MpiSettings.LIBRARY);
  }

  @ParameterizedTest
  @CsvSource({
    "OMPI_COMM_WORLD_SIZE, OPEN_MPI",
    "PMIX_RANK, OPEN_MPI",
    "PMI_ID, MPICH",
    "MV2_COMM_WORLD_SIZE, MPICH",
    "PALS_RANKID, MPICH"
  })
  void theLauncherShowsWhichLibraryToTryFirst(String variable, Family family) {
    assertThat(new LaunchEnvironment(Map.of(variable, "2")).families()).startsWith(family);
  }

  private Path file(String name) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.createFile(file);
  }
}
