package dev.tutti.mpi.host;

import dev.tutti.sharedmemory.control.Budget;
import dev.tutti.spi.HostName;
import dev.tutti.spi.KnownSettings;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;

/**
 * The cores that a rank may run on. A launcher may give each rank its own, or the same to all.
 *
 * @param set tells apart the machines, and the sets of cores on each
 * @param inSet how many cores that set has
 * @param granted how many of them the rank's container may keep busy
 */
record Cores(long set, long inSet, long granted) {
  private static final String ALLOWED = "Cpus_allowed:";

  static Cores ofThisProcess() {
    OptionalLong chosen =
        KnownSettings.number(Budget.CORES_SETTING, System.getProperty(Budget.CORES_SETTING));
    long granted = chosen.orElse(Runtime.getRuntime().availableProcessors());
    try {
      String machine = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"));
      for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
        if (line.startsWith(ALLOWED)) {
          String mask = line.substring(ALLOWED.length()).replace(",", "").strip();
          return new Cores(
              (long) machine.hashCode() << Integer.SIZE ^ mask.hashCode(),
              chosen.orElse(new BigInteger(mask, 16).bitCount()),
              granted);
        }
      }
    } catch (IOException notLinux) {
      // Then ranks are not bound either.
    }
    return new Cores(HostName.ofThisMachine().hashCode(), granted, granted);
  }
}
