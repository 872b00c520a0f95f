package dev.tutti;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.spi.Provider;
import dev.tutti.spi.Session;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProvidersTest {
  private record Named(String name, boolean runsCurrentThread) implements Provider {
    @Override
    public Session open() {
      throw new AssertionError("selecting must not open");
    }
  }

  private static final Provider SOLO = new Named("solo", false);
  private static final Provider SHM = new Named("shm", false);
  private static final Provider MPI = new Named("mpi", false);
  private static final Optional<String> LAUNCHED = Optional.of("PMI_SIZE");

  @Test
  void aProcessThatNobodyLaunchedIsAlone() {
    assertThat(listed(SHM, MPI, SOLO).select(null, Optional::empty)).isEqualTo(SOLO);
  }

  @Test
  void underAnMpiLauncherThereIsNoFallback() {
    assertThat(listed(SOLO, MPI).select(null, () -> LAUNCHED)).isEqualTo(MPI);
    assertThatThrownBy(() -> listed(SOLO, SHM).select(null, () -> LAUNCHED))
        .hasMessageContainingAll("PMI_SIZE", "tutti-transport-mpi");
  }

  @Test
  void aSimulatedThreadComesBeforeTheSettingAndThatBeforeTheEnvironment() {
    Provider simulator = new Named("sim", true);
    assertThat(listed(SHM, MPI, simulator).select("shm", () -> LAUNCHED)).isEqualTo(simulator);
    assertThat(listed(SHM, MPI).select(" SHM", () -> LAUNCHED)).isEqualTo(SHM);
  }

  @Test
  void anUnknownTransportListsTheKnownOnes() {
    assertThatThrownBy(() -> listed(SOLO, SHM).select("shmem", Optional::empty))
        .hasMessageContainingAll("'shmem'", "[shm, solo]; did you mean 'shm'?");
  }

  @Test
  void aLostServiceFileMattersOnlyForItsOwnTransport() {
    Providers providers = new Providers(List.of(SOLO), List.of(MPI));
    assertThat(providers.select(null, Optional::empty)).isEqualTo(SOLO);
    assertThatThrownBy(() -> providers.select(null, () -> LAUNCHED))
        .hasMessageContainingAll("transport 'mpi' is on the class path", "merge the service files");
  }

  private static Providers listed(Provider... providers) {
    return new Providers(List.of(providers), List.of());
  }
}
