package dev.tutti.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The doctor's checks of the machine itself. */
final class Machine {
  private static final Path SHARED_MEMORY = Path.of("/dev/shm");
  private static final long ENOUGH_SHARED_MIB = 32;

  private Machine() {}

  static DoctorLine jdk() {
    String found = Runtime.version() + ", " + System.getProperty("java.home");
    return ModuleLayer.boot().findModule("jdk.compiler").isPresent()
        ? new DoctorLine("JDK", true, found)
        : new DoctorLine(
            "JDK", false, found + " has no compiler; install a full JDK to run .java files");
  }

  static DoctorLine cores() {
    int cores = Runtime.getRuntime().availableProcessors();
    return cores > 1
        ? new DoctorLine("cores", true, Integer.toString(cores))
        : new DoctorLine("cores", false, "1, so ranks take turns; ask the scheduler for more");
  }

  static DoctorLine sharedMemory() {
    String subject = "shared memory";
    try {
      long freeMib = Files.getFileStore(SHARED_MEMORY).getUsableSpace() >> 20;
      String found = freeMib + " MiB free in " + SHARED_MEMORY;
      return freeMib >= ENOUGH_SHARED_MIB
          ? new DoctorLine(subject, true, found)
          : new DoctorLine(
              subject,
              false,
              found + "; enlarge it (docker run --shm-size), or set -Dtutti.dir=FOLDER");
    } catch (IOException absent) {
      return new DoctorLine(
          subject,
          false,
          "there is no %s, so jobs use %s; name a RAM disk with -Dtutti.dir=FOLDER"
              .formatted(SHARED_MEMORY, System.getProperty("java.io.tmpdir")));
    }
  }
}
