package dev.tutti.process;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MpiVariablesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SLURM_PROCID=0 SLURM_NTASKS=4",
        "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1",
        "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=4 SLURM_STEP_ID=4294967290"
      })
  void slurmAloneMakesNoJobOfAScriptAShellOrOneTask(String environment) {
    assertThat(of(environment).launcherVariable()).isEmpty();
    assertThat(of(environment).showsMoreRanksThan(1)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "OMPI_COMM_WORLD_SIZE=4 OMPI_COMM_WORLD_RANK=0, OMPI_COMM_WORLD_RANK",
    "MV2_COMM_WORLD_SIZE=4 MV2_COMM_WORLD_RANK=0, MV2_COMM_WORLD_RANK",
    "PMI_SIZE=4 PMI_RANK=0 MPI_LOCALNRANKS=1, PMI_RANK",
    "MPI_LOCALNRANKS=4 PMI_ID=0, PMI_ID",
    "PMI_ID=3 MPI_LOCALNRANKS=1, PMI_ID",
    "PALS_LOCAL_SIZE=4 PALS_RANKID=0, PALS_RANKID",
    "PALS_RANKID=3, PALS_RANKID",
    "PMIX_RANK=3, PMIX_RANK",
    "SLURM_STEP_NUM_TASKS=4 PMIX_RANK=0, PMIX_RANK",
    "SLURM_STEP_NUM_TASKS=4 SLURM_PROCID=0, SLURM_PROCID",
    "OMPI_COMM_WORLD_SIZE=4 OMPI_COMM_WORLD_RANK=0 SLURM_STEP_NUM_TASKS=9 SLURM_PROCID=8, OMPI_COMM_WORLD_RANK",
    "MPI_LOCALNRANKS=4 PMI_ID=0 SLURM_STEP_NUM_TASKS=1 SLURM_STEP_ID=4294967290, PMI_ID"
  })
  void theFirstVariableShowsAJobOfFour(String environment, String rankVariable) {
    MpiVariables variables = of(environment);
    assertThat(variables.launcherVariable()).isPresent();
    assertThat(variables.rankVariable()).contains(rankVariable);
    assertThat(variables.showsMoreRanksThan(3)).contains(environment.replaceFirst(" .*", ""));
    assertThat(variables.showsMoreRanksThan(4)).isEmpty();
  }

  private static MpiVariables of(String environment) {
    return new MpiVariables(
        Stream.of(environment.split(" "))
            .map(entry -> entry.split("=", 2))
            .collect(toMap(entry -> entry[0], entry -> entry[1])));
  }
}
