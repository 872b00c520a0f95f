package dev.tutti.launcher.files;

import dev.tutti.spi.HostName;
import java.time.Instant;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** A job directory's name: {@code tutti-job-HOST-PID-START-RANDOM}, where HOST is a hash. */
public final class JobName {
  private static final String PREFIX = "tutti-job-";
  private static final Pattern FORM =
      Pattern.compile(PREFIX + "[0-9a-f]{8}-[0-9]+-[0-9a-z]+-[0-9]+");

  /** How the names of this host's directories start. */
  public static final String HOST_PREFIX =
      PREFIX + HexFormat.of().toHexDigits(HostName.ofThisMachine().hashCode()) + "-";

  /** How the names of this process's directories start. */
  static final String OWN_PREFIX = ownPrefix();

  private JobName() {}

  static boolean isGenerated(String name) {
    return name.startsWith(PREFIX) && FORM.matcher(name).matches();
  }

  // With the start time, because in containers every launcher may have the same process id.
  private static String ownPrefix() {
    ProcessHandle self = ProcessHandle.current();
    long started = self.info().startInstant().orElse(Instant.EPOCH).toEpochMilli();
    return HOST_PREFIX + self.pid() + "-" + Long.toString(started, Character.MAX_RADIX) + "-";
  }
}
