package dev.tutti.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.gpu.programs.Endings;
import dev.tutti.gpu.programs.Paths;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launcher;
import dev.tutti.mpi.MpiOptions;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every path and fall-back between two processes, on the stand-in driver. */
@Tag("extended")
class ProcessesTest {
  private static final String OPEN_MPI = "/usr/bin/mpirun.openmpi";
  private static final String SENDER_REFUSED =
      " failed on GPU 0 of rank 0: CUDA_ERROR_NOT_SUPPORTED";
  private static final String NO_HANDLE =
      "the sender gave no IPC handle: cuIpcGetMemHandle" + SENDER_REFUSED;
  private static final String REFUSED = " failed on GPU 0 of rank 1: CUDA_ERROR_NOT_SUPPORTED";
  private static final List<String> ROUTES =
      List.of(
          "direct (CUDA IPC), handles opened: 1",
          "shared (cuIpcOpenMemHandle" + REFUSED + "), handles opened: 0",
          "shared (" + NO_HANDLE + "), handles opened: 0",
          "transport (%s; no shared buffer: cuMemHostRegister%s), handles opened: 0"
              .formatted(NO_HANDLE, REFUSED),
          "transport (cuIpcOpenMemHandle%s; the sender cannot map this rank's shared buffer: cuMemHostRegister%s), handles opened: 0"
              .formatted(REFUSED, SENDER_REFUSED),
          "kernels in an allreduce: 1");

  @Test
  void eachFallBackDeliversAndSaysWhy() throws Exception {
    assertThat(run(job("shm", List.of()), 0).lines()).containsExactlyElementsOf(ROUTES);
  }

  @Test
  @Timeout(60)
  void aGpuMayOutliveItsSessionAndItsCloseHoldsNoFailureBack(@TempDir Path folder)
      throws Exception {
    JobSpec job =
        JobSpec.of(2, "shm", Endings.class.getName())
            .withArguments(List.of(StandIn.library(), folder.toString()));
    assertThat(run(job, 1)).contains("the planned failure");
  }

  @Test
  @Tag("slow")
  void eachFallBackDeliversOnTheOtherTransports() throws Exception {
    assertThat(run(job("chronicle", List.of()), 0).lines()).containsExactlyElementsOf(ROUTES);
    assertThat(run(onMpi("off"), 0).lines()).containsExactlyElementsOf(ROUTES);
  }

  @Test
  void anMpiThatTakesDevicePointersGetsThemInPlaceOfAnyShortcut() throws Exception {
    assertThat(run(onMpi("force", "STAND_IN_OPEN"), 0).lines().limit(5))
        .hasSize(5)
        .containsOnly("transport (MPI is given the device pointers), handles opened: 0");
  }

  @Test
  @Tag("slow")
  void thePointersReallyReachMpi() throws Exception {
    // Here the host cannot touch device memory, and this MPI does not know that.
    assertThat(run(onMpi("force"), status -> status != 0)).contains("SIGSEGV");
  }

  @Test
  @Tag("slow")
  void anMpiThatReportsNoCudaSupportIsRefused() throws Exception {
    assertThat(run(onMpi("on"), 2)).contains("tutti.mpi.cuda is on", "reports no CUDA support");
  }

  private static JobSpec onMpi(String cuda, String... variables) throws Exception {
    assumeTrue(Files.exists(Path.of(OPEN_MPI)), "MPI: mpirun.openmpi is not installed");
    MpiOptions mpi =
        new MpiOptions(Optional.of(OPEN_MPI), Optional.empty(), Optional.empty(), List.of());
    return job("mpi", List.of(variables))
        .withJvmOptions(
            List.of(
                "-Dtutti.mpi.cuda=" + cuda,
                "-XX:ErrorFile=/dev/null",
                "-XX:-CreateCoredumpOnCrash"))
        .withTransportOptions(mpi.toMap());
  }

  private static JobSpec job(String transport, List<String> variables) throws Exception {
    List<String> arguments = new ArrayList<>(List.of(StandIn.library()));
    arguments.addAll(variables);
    return JobSpec.of(2, transport, Paths.class.getName()).withArguments(arguments);
  }

  private static String run(JobSpec job, int expected) {
    return run(job, status -> status == expected);
  }

  private static String run(JobSpec job, IntPredicate isExpected) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int actual = new Launcher(InputStream.nullInputStream(), out, out).run(job);
    assertThat(actual).as(out.toString(UTF_8)).matches(isExpected::test);
    return out.toString(UTF_8);
  }
}
