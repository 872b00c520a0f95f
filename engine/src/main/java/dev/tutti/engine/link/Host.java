package dev.tutti.engine.link;

import dev.tutti.engine.placement.Placement;
import dev.tutti.engine.spi.SharedMemory;
import dev.tutti.spi.HostName;
import java.util.Optional;

/** The machine that runs this rank. */
public interface Host {
  default String hostName() {
    return HostName.ofThisMachine();
  }

  /** Whether the ranks take turns on too few cores. All ranks of a job answer alike. */
  default boolean isCrowded() {
    return false;
  }

  /** The hosts of the job's ranks, if there may be several. All ranks answer alike. */
  default Optional<Placement> placement() {
    return Optional.empty();
  }

  /** Memory for {@code comm.allocate} that the peers on this host can reach. */
  default Optional<SharedMemory> sharedMemory() {
    return Optional.empty();
  }
}
