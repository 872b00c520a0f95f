package mpi;

import dev.tutti.Communicator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a program can ask about its job: the predefined attributes, and {@link MPI#INFO_ENV}. */
final class Environment {
  private static final List<String> THREAD_LEVELS =
      List.of("SINGLE", "FUNNELED", "SERIALIZED", "MULTIPLE");

  private Environment() {}

  static Optional<Object> attribute(int key) {
    return Optional.<Object>ofNullable(
        switch (key) {
          case MPI.TAG_UB -> Integer.MAX_VALUE;
          case MPI.HOST -> MPI.PROC_NULL;
          case MPI.IO -> MPI.ANY_SOURCE;
          case MPI.WTIME_IS_GLOBAL -> false;
          case MPI.APPNUM -> 0;
          case MPI.LASTUSEDCODE -> MPI.ERR_LASTCODE;
          case MPI.UNIVERSE_SIZE -> Calls.PROCESS.world.communicator().size();
          default -> null;
        });
  }

  static void describe(Info info, String[] arguments, int threadLevel) {
    Communicator world = Calls.PROCESS.world.communicator();
    StackTraceElement[] stack = new Throwable().getStackTrace();
    Map<String, String> entries = info.entries();
    entries.put("command", stack[stack.length - 1].getClassName());
    entries.put("argv", String.join(" ", arguments));
    entries.put("maxprocs", Integer.toString(world.size()));
    entries.put("host", world.hostName());
    entries.put("arch", System.getProperty("os.arch", ""));
    entries.put("wdir", System.getProperty("user.dir", ""));
    entries.put("thread_level", "MPI_THREAD_" + THREAD_LEVELS.get(threadLevel));
    entries.put("ompi_num_apps", "1");
    entries.put("ompi_first_rank", "0");
    entries.put("ompi_np", Integer.toString(world.size()));
  }
}
