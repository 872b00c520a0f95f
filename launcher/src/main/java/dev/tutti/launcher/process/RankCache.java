package dev.tutti.launcher.process;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The JVM's ahead-of-time cache of the classes that a rank needs to start, and the commands for its
 * JIT that lie beside that. The {@code tutti} script keeps them current, and names the cache in a
 * property of the launcher's JVM.
 */
public final class RankCache {
  /** The name of the file of commands. */
  public static final String COMPILE_COMMANDS = "compile-commands";

  /** The ranks on {@code mpi} need this, and a cache serves only JVMs with its own exports. */
  public static final String EXPORT = "--add-exports=java.base/jdk.internal.access=ALL-UNNAMED";

  private static final String USE = "tutti.rank.cache";
  private static final String RECORD = "tutti.rank.cache.output";

  private RankCache() {}

  /** The options that use the cache, if there is one. A JVM refuses them beside some others. */
  static List<String> options() {
    String file = System.getProperty(USE);
    if (file == null || !Files.isReadable(Path.of(file))) {
      return List.of();
    }
    // A JVM that cannot use the cache starts without it, and would say so on standard output.
    return List.of("-XX:AOTCache=" + file, "-Xlog:aot*=off,cds*=off", EXPORT);
  }

  /** Uses the commands, if there are any. A JVM on a host that lacks the file does without. */
  public static List<String> compilerOptions() {
    String cache = System.getProperty(USE);
    return cache == null
        ? List.of()
        : List.of("-XX:CompileCommandFile=" + Path.of(cache).resolveSibling(COMPILE_COMMANDS));
  }

  /** Makes rank 0 write the cache as it exits, if this job is a training run. */
  public static List<String> recordingOptions(int rank) {
    String file = System.getProperty(RECORD);
    if (file == null || rank != 0) {
      return List.of();
    }
    // Without method profiles, so that the JIT compiles for the user's program and no other.
    return List.of(
        "-XX:AOTCacheOutput=" + file,
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:-AOTRecordTraining",
        EXPORT);
  }
}
