package dev.tutti.engine.link;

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

  /** Memory for {@code comm.allocate} that the peers on this host can reach. */
  default Optional<SharedMemory> sharedMemory() {
    return Optional.empty();
  }
}
