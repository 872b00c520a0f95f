package dev.tutti.mpi.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.mpi.MpiOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "mpirun (Open MPI) 5.0.8 | -v | --bind-to none --oversubscribe --mca odls_base_sigkill_timeout 0 --host a,b --hostfile f -v",
        "mpirun (OpenRTE) 4.1.4 | --bind-to core | --oversubscribe --mca odls_base_sigkill_timeout 0 --host a,b --hostfile f --bind-to core",
        "HYDRA build details: | -l | -hosts a,b -f f -l",
        "slurm 23.11.4 | --mpi=pmix | --kill-on-bad-exit=1 --input=0 --nodelist a,b --nodefile f --mpi=pmix",
        "slurm 22.05.8 | -v | --kill-on-bad-exit=1 --input=0 --mpi=chosen --nodelist a,b --nodefile f -v",
        "mpiexec version 1.8.0 revision 1 | -v | --no-transfer --hosts a,b --hostfile f -v"
      })
  void eachLauncherGetsItsOwnWords(String version, String extra, String expected) {
    MpiOptions options =
        new MpiOptions(
            Optional.empty(), Optional.of("a,b"), Optional.of("f"), List.of(extra.split(" ")));
    List<String> words =
        Dialect.of(version)
            .arguments(3, MpiOptions.from(options.toMap()), Map.of(), false, () -> "chosen");
    assertThat(String.join(" ", words)).isEqualTo("-n 3 " + expected);
  }

  @ParameterizedTest
  @CsvSource({
    "slot:PE=2, false",
    "ppr:2:socket:pe=2, false",
    "--cpus-per-proc, false",
    "--rankfile, false",
    "--cpu-set, false",
    "node, true",
    "type=big, true"
  })
  void aChoiceOfCoresIsLeftAlone(String word, boolean unbound) {
    MpiOptions options = MpiOptions.from(Map.of("argument.0", word));
    List<String> words = Dialect.OPEN_MPI.arguments(2, options, Map.of(), false, () -> "");
    assertThat(words.contains("--bind-to")).isEqualTo(unbound);
  }

  @Test
  void aChoiceInTheEnvironmentIsLeftAlone() {
    MpiOptions none = MpiOptions.from(Map.of());
    Map<String, String> chosen =
        Map.of("OMPI_MCA_rmaps_base_mapping_policy", "slot:PE=2", "SLURM_MPI_TYPE", "pmi2");
    assertThat(Dialect.OPEN_MPI.arguments(2, none, chosen, false, () -> ""))
        .doesNotContain("--bind-to");
    assertThat(Dialect.SLURM.arguments(2, none, chosen, false, () -> "pmix"))
        .doesNotContain("--mpi=pmix");
  }

  @Test
  void srunsPluginFitsTheLibrary() {
    String listing = "MPI plugin types are...\n\tnone\n\tcray_shasta\n\tpmi2\n\tpmix\n";
    assertThat(SlurmPlugin.choose(true, "libmpi.so.40", listing)).isEqualTo("pmix");
    assertThat(SlurmPlugin.choose(false, "libmpich.so.12", listing)).isEqualTo("pmi2");
    assertThat(SlurmPlugin.choose(false, "/opt/cray/pe/libmpi.so.12", listing))
        .isEqualTo("cray_shasta");
    assertThat(SlurmPlugin.choose(true, "libmpi.so.40", "srun: none\nsrun: pmi2\n"))
        .isEqualTo("pmi2");
    assertThatThrownBy(() -> SlurmPlugin.choose(false, "libmpich.so.12", "srun: pmix\n"))
        .hasMessageContainingAll("[pmi2]", "libmpich.so.12", "--mpi-arg=--mpi=NAME", "pmix");
  }

  @Test
  void onlyOneMachineLimitsTheRanks() {
    MpiOptions none = MpiOptions.from(Map.of());
    MpiLauncher.checkRanks(1024, none, Map.of());
    MpiLauncher.checkRanks(1025, none, Map.of("SLURM_JOB_ID", "7"));
    MpiLauncher.checkRanks(1025, MpiOptions.from(Map.of("hostfile", "f")), Map.of());
    assertThatThrownBy(() -> MpiLauncher.checkRanks(1025, none, Map.of()))
        .hasMessageContainingAll("1025 ranks", "limit of 1024", "--hosts");
  }
}
