package dev.tutti.launcher.process;

import java.util.List;

/** The options that a rank's JVM gets before the user's own. */
public final class RankJvm {
  /** A killed JVM would leave its hsperfdata file behind. CUDA and MPI need native access. */
  static final List<String> ALWAYS =
      List.of("-XX:-UsePerfData", "--enable-native-access=ALL-UNNAMED");

  private RankJvm() {}
}
