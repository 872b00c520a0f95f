package dev.tutti.process;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an MPI launcher, or Slurm, tells a process through its environment. It is here because a
 * launched process must be recognised even if transport {@code mpi} is missing.
 */
public record MpiVariables(Map<String, String> environment) {
  // Of Open MPI, MVAPICH's mpirun_rsh, Hydra and other PMI servers, Hydra with -pmi-port, Cray's
  // PALS, and PMIx servers.
  private static final List<String> RANK =
      List.of(
          "OMPI_COMM_WORLD_RANK",
          "MV2_COMM_WORLD_RANK",
          "PMI_RANK",
          "PMI_ID",
          "PALS_RANKID",
          "PMIX_RANK");

  // The last two count only the ranks of this host, for launchers that give no more.
  private static final List<String> COUNT =
      List.of(
          "OMPI_COMM_WORLD_SIZE",
          "MV2_COMM_WORLD_SIZE",
          "PMI_SIZE",
          "MPI_LOCALNRANKS",
          "PALS_LOCAL_SIZE");

  private static final String STEP_TASKS = "SLURM_STEP_NUM_TASKS";
  private static final String INTERACTIVE_STEP = "4294967290";

  /** A variable which shows that the process was started as part of an MPI job. */
  public Optional<String> launcherVariable() {
    return countVariable().or(() -> first(RANK));
  }

  /** The variable that has the process's rank. */
  public Optional<String> rankVariable() {
    return first(RANK).or(() -> slurmStep().flatMap(_ -> first(List.of("SLURM_PROCID"))));
  }

  /** A variable, with its value, which shows that the job has more ranks than the given number. */
  public Optional<String> showsMoreRanksThan(int ranks) {
    return Stream.concat(
            countVariable().filter(name -> number(name) > ranks).stream(),
            rankVariable().filter(name -> number(name) >= ranks).stream())
        .findFirst()
        .map(name -> name + "=" + environment.get(name));
  }

  // Slurm comes last, because an mpirun inside an allocation uses a step to start its daemons.
  private Optional<String> countVariable() {
    return first(COUNT).or(this::slurmStep);
  }

  /** A batch script, the shell of {@code salloc} and a step of one task have no peers. */
  private Optional<String> slurmStep() {
    return number(STEP_TASKS) > 1 && !INTERACTIVE_STEP.equals(environment.get("SLURM_STEP_ID"))
        ? Optional.of(STEP_TASKS)
        : Optional.empty();
  }

  private long number(String name) {
    String text = environment.getOrDefault(name, "");
    return text.matches("\\d{1,18}") ? Long.parseLong(text) : -1;
  }

  private Optional<String> first(List<String> names) {
    return names.stream().filter(environment::containsKey).findFirst();
  }
}
