package dev.tutti.testing.conformance;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.mpi.MpiInstallation;
import dev.tutti.mpi.MpiOptions;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.lifecycle.BeforeProperty;

/** The suite on one MPI through one binding. */
abstract class MpiConformance extends PooledConformance {
  private final String launcher;
  private final String binding;

  MpiConformance(int ranks, String launcher, String binding) {
    super(
        job(ranks, "mpi", Worker.class, "-Dtutti.mpi.binding=" + binding)
            .withTransportOptions(
                new MpiOptions(Optional.of(launcher), Optional.empty(), Optional.empty(), List.of())
                    .toMap()));
    this.launcher = launcher;
    this.binding = binding;
  }

  @BeforeProperty
  void skipWithoutMpi() {
    MpiInstallation mpi = MpiInstallation.inspect(Optional.of(launcher));
    assumeTrue(mpi.isUsable(), "MPI: " + launcher + " is not installed");
    assumeTrue(!binding.equals("jar") || mpi.jar().present(), "MPI: " + mpi.jar().text());
  }
}
