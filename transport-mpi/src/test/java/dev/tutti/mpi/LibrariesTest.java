package dev.tutti.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.mpi.programs.NullCheck;
import dev.tutti.mpi.programs.Parent;
import dev.tutti.mpi.programs.Traffic;
import dev.tutti.mpi.programs.Vendor;
import dev.tutti.mpi.site.MpiPrograms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MPI libraries that are built, linked or loaded in other ways than Debian's under a JVM. */
@Tag("extended")
class LibrariesTest {
  @TempDir private Path scratch;

  @Test
  void aProgramInCSharesItsOpenMpiWithItsJvm() throws Exception {
    String jdk = System.getProperty("java.home");
    Path host =
        compile(
            "mpicc.openmpi",
            "host.c",
            "host",
            "-I" + jdk + "/include",
            "-I" + jdk + "/include/linux",
            jdk + "/lib/server/libjvm.so",
            "-Wl,-rpath," + jdk + "/lib/server");
    List<String> line =
        List.of(
            host.toString(),
            "-Djava.class.path=" + System.getProperty("java.class.path"),
            Parent.class.getName().replace('.', '/'));
    assertThat(Run.plain(Stack.OPEN_MPI, line, scratch).lines())
        .containsExactlyInAnyOrder("0 of 2 on mpi", "1 of 2 on mpi");
  }

  @Test
  void aStandInForCrayIsFoundGetsItsGpuLibraryAndLosesSigsegv() throws Exception {
    compile("mpicc.mpich", "cray.c", "ofi/lib-abi-mpich/libmpi.so.12", "-shared", "-fPIC");
    compile("mpicc.mpich", "cray.c", "gtl/lib/libmpi_gtl_hsa.so", "-shared", "-fPIC", "-DGTL");
    Map<String, String> variables =
        Map.of(
            "PALS_RANKID",
            "0",
            "CRAY_MPICH_DIR",
            scratch.resolve("ofi").toString(),
            "CRAY_MPICH_ROOTDIR",
            scratch.toString(),
            "MPICH_GPU_SUPPORT_ENABLED",
            "1");
    Run run = Run.of(Run.java(List.of(), NullCheck.class), variables, scratch);
    assertThat(run.err()).contains("stand-in for Cray");
    assertThat(run.status()).as(run.toString()).isZero();
  }

  @Test
  void aDraftOfTheStandardAbiIsRefused() throws Exception {
    Path draft = compile("mpicc.mpich", "cray.c", "libmpi_abi.so.0", "-shared", "-fPIC");
    List<String> options = List.of("-Dtutti.transport=mpi", "-Dtutti.mpi.library=" + draft);
    assertThat(Run.of(Run.java(options, Parent.class), Map.of(), scratch).err())
        .contains("libmpi_abi.so.0", "another version of MPI's standard ABI");
  }

  @ParameterizedTest
  @ValueSource(strings = {"libmpi.so.12", "libmpi_abi.so.1"})
  void bothAbisOfMpich5Work(String name) {
    Stack stack = new Stack(mpich5("bin/mpiexec"), "ffm");
    String library = "-Dtutti.mpi.library=" + mpich5("lib/" + name);
    assertThat(Run.of(stack.jobWith(List.of(library), 3, Traffic.class)).lines())
        .containsExactly(SemanticsTest.simulatedDigest());
    List<String> vendor = List.of(library, "-Dtutti.mpi.collectives=vendor");
    assertThat(Run.of(stack.jobWith(vendor, 3, Vendor.class)).lines()).isEmpty();
  }

  @Test
  void aNullCheckLeavesLibfabricItsFiles() throws Exception {
    List<String> line = new ArrayList<>(List.of(mpich5("bin/mpiexec"), "-n", "1"));
    line.addAll(Run.java(List.of(), NullCheck.class));
    Map<String, String> libfabric = Map.of("MPIR_CVAR_CH4_NETMOD", "ofi", "FI_PROVIDER", "shm");
    assertThat(Run.of(line, libfabric, scratch).lines())
        .anyMatch(file -> file.matches("/dev/shm/\\d+:\\d+:\\d+"));
  }

  private static String mpich5(String file) {
    String prefix = System.getenv("TUTTI_TEST_MPICH5");
    assumeTrue(prefix != null, "MPI: TUTTI_TEST_MPICH5 does not name the folder of an MPICH 5");
    return prefix + "/" + file;
  }

  private Path compile(String compiler, String source, String result, String... options)
      throws Exception {
    assumeTrue(
        MpiPrograms.find(compiler, System.getenv("PATH")).isPresent(),
        "MPI: " + compiler + " is not installed");
    Path file = scratch.resolve(result);
    Files.createDirectories(file.getParent());
    List<String> line =
        new ArrayList<>(List.of(compiler, "src/test/c/" + source, "-o", file.toString()));
    line.addAll(List.of(options));
    assertThat(Run.of(line, Map.of(), scratch).lines()).isEmpty();
    return file;
  }
}
