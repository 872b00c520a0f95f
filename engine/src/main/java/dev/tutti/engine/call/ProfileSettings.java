package dev.tutti.engine.call;

import dev.tutti.spi.KnownSettings;
import java.nio.file.Path;
import java.util.Optional;

/** What this process's settings say about a profile. */
public final class ProfileSettings {
  private static final String SWITCH = "tutti.profile";
  private static final String PAGE = "tutti.profile.page";

  private ProfileSettings() {}

  /** Asking for the page asks for the profile too. */
  public static boolean isWanted() {
    return KnownSettings.isOn(SWITCH, System.getProperty(SWITCH))
        || System.getProperty(PAGE) != null;
  }

  /** The file for the profile's page. */
  public static Optional<Path> page() {
    return Optional.ofNullable(System.getProperty(PAGE)).map(Path::of);
  }
}
