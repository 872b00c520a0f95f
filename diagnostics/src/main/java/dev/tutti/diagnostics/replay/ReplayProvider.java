package dev.tutti.diagnostics.replay;

import dev.tutti.TuttiException;
import dev.tutti.spi.Provider;
import dev.tutti.spi.Session;
import org.jspecify.annotations.Nullable;

/** Connects {@code Tutti.open} to the replay that this process was started for. */
public final class ReplayProvider implements Provider {
  // The service loader makes the provider, so nothing can be handed to its constructor.
  private static volatile @Nullable Replayer replayer;

  /** For {@link java.util.ServiceLoader}. */
  public ReplayProvider() {}

  static void answerFrom(Replayer replayer) {
    ReplayProvider.replayer = replayer;
  }

  @Override
  public String name() {
    return ReplayLauncher.NAME;
  }

  @Override
  public Session open() {
    Replayer current = replayer;
    if (current == null) {
      throw new TuttiException(
          TuttiException.Kind.TRANSPORT,
          "Tutti.open: transport replay needs a journal; start the program with 'tutti replay'");
    }
    return current.open();
  }
}
