package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands with no GPU, and with the stand-in for the CUDA driver. */
@Tag("extended")
class GpuCommandsTest {
  private static final Map<String, String> NO_GPU = Map.of("CUDA_VISIBLE_DEVICES", "");

  @TempDir private Path scratch;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "conform -n 2 --memory device",
        "bench -n 2 --memory device",
        "example -n 2 -t sim heat-gpu"
      })
  void withoutAGpuTheStatusIs2AndTheErrorSaysWhy(String command) throws Exception {
    assertThat(tutti(2, NO_GPU, command)).contains("GPU: ", "NVIDIA driver");
  }

  @Test
  void deviceSpansConformBetweenProcesses() throws Exception {
    assertThat(tutti(0, standIn(), "conform -n 2 --memory device --seed 1 --cases 30"))
        .contains("PASSED")
        .containsPattern("direct [1-9]\\d*, shared [1-9]\\d*, transport [1-9]")
        .doesNotContain("not checked");
  }

  @Test
  void conformSaysThatAPathFellBack() throws Exception {
    Map<String, String> noIpc = standIn("STAND_IN_FAILS", "cuIpcOpenMemHandle_v2");
    assertThat(tutti(0, noIpc, "conform -n 2 --memory device --seed 1 --cases 30"))
        .contains("PASSED", "direct 0, ", "not checked");
  }

  @Test
  @Tag("slow")
  void aBrokenDeviceDoesNotConform() throws Exception {
    Map<String, String> broken = standIn("STAND_IN_FAILS", "cuLaunchKernel");
    assertThat(tutti(1, broken, "conform -n 2 -t sim --memory device --seed 1 --cases 30"))
        .contains("This program fails", "CUDA_ERROR_NOT_SUPPORTED");
  }

  @Test
  void theDoctorSaysWhyMessagesAreStaged() throws Exception {
    assertThat(tutti(0, standIn("STAND_IN_NO_PEERS", "1"), "doctor"))
        .containsPattern("GPUs +ok +GPU 0, Stand-in, GPU-1111.*; GPU 1, ")
        .containsPattern("GPU path +lacking .*shared \\(the two GPUs have no peer access\\)");
  }

  @Test
  void heatHasTheSameBitsOnDevices() throws Exception {
    Path host = scratch.resolve("host.png");
    Path device = scratch.resolve("device.png");
    String options = " --size 37 --steps 20 --out ";
    String onHost = tutti(0, NO_GPU, "example -n 1 -t sim heat" + options + host);
    String total = onHost.lines().filter(line -> line.startsWith("heat:")).findAny().orElseThrow();
    String saving = " --checkpoint " + scratch.resolve("saved");
    tutti(0, standIn(), "example -n 2 -t sim heat-gpu" + options + device + saving + " --steps 9");
    assertThat(
            tutti(0, standIn(), "example -n 4 -t sim heat-gpu" + options + device + saving).lines())
        .contains("resumed: after step 9", total);
    assertThat(device).hasSameBinaryContentAs(host);
  }

  @Test
  @Tag("slow")
  void theBenchmarkEndsWithItsRatios() throws Exception {
    assertThat(tutti(0, standIn(), "bench -n 2 --memory device --sizes 64k --targets 2m"))
        .contains("device memory", "indexmap")
        .containsPattern("staged send / pinned copy +[0-9.]+ +target +0.7 .*route shared")
        .containsPattern("transport send / pinned copy +[0-9.]+ +no target .*route transport")
        .containsPattern("IPC allreduce / through the host +[0-9.]+ +target 10.0 .*route direct")
        .containsPattern("reduction kernel / device copy +[0-9.]+ +target +0.8 ");
  }

  private Map<String, String> standIn() throws Exception {
    return standIn("STAND_IN_FAILS", "");
  }

  private Map<String, String> standIn(String variable, String value) throws Exception {
    try (CommandProcess build =
        new CommandProcess(new ProcessBuilder("../gpu/src/test/stand-in/build"), scratch)) {
      assumeTrue(build.status() != 2, "GPU: " + build.err().strip());
      assertThat(build.status()).as(build.err()).isZero();
      return Map.of(
          "LD_LIBRARY_PATH",
          build.out().strip(),
          "STAND_IN_DEVICES",
          "2",
          "CUDA_VISIBLE_DEVICES",
          "0,1",
          variable,
          value);
    }
  }

  private String tutti(int status, Map<String, String> environment, String command)
      throws Exception {
    ProcessBuilder builder = new ProcessBuilder(CommandProcess.tutti(scratch, command.split(" ")));
    builder.environment().putAll(environment);
    try (CommandProcess tutti = new CommandProcess(builder, scratch)) {
      assertThat(tutti.status()).as(tutti.out() + tutti.err()).isEqualTo(status);
      return tutti.out() + tutti.err();
    }
  }
}
