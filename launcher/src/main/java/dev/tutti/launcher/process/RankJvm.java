package dev.tutti.launcher.process;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The options that a rank's JVM gets before the user's own. */
public final class RankJvm {
  /**
   * A killed JVM would leave its hsperfdata file behind. Futexes, CUDA and MPI need native access.
   */
  public static final List<String> ALWAYS =
      List.of("-XX:-UsePerfData", "--enable-native-access=ALL-UNNAMED");

  private static final List<String> OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
  private static final List<String> THREAD_OPTIONS =
      List.of("GCThreads", "CICompilerCount", "ActiveProcessorCount");

  private RankJvm() {}

  /** Sizes the compiler's and the collector's threads for one of so many ranks on this machine. */
  public static List<String> threadOptions(int ranks, List<String> usersOptions) {
    return threadOptions(
        ranks, Runtime.getRuntime().availableProcessors(), usersOptions, System.getenv());
  }

  static List<String> threadOptions(
      int ranks, int cores, List<String> usersOptions, Map<String, String> environment) {
    boolean hasUserChosen =
        Stream.concat(
                usersOptions.stream(),
                OPTION_VARIABLES.stream().map(name -> environment.getOrDefault(name, "")))
            .anyMatch(text -> THREAD_OPTIONS.stream().anyMatch(text::contains));
    if (ranks == 1 || hasUserChosen) {
      return List.of();
    }
    // Not ActiveProcessorCount, which would also shrink the program's own pools and change the
    // collector. Each of the JIT's two tiers needs a thread.
    int share = Math.max(1, cores / ranks);
    return List.of(
        "-XX:CICompilerCount=" + Math.clamp(share / 2, 2, 12), "-XX:ParallelGCThreads=" + share);
  }
}
