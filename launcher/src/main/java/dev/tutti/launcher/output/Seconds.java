package dev.tutti.launcher.output;

import java.math.BigDecimal;
import java.time.Duration;

/** Writes a length of time for people. */
public final class Seconds {
  private Seconds() {}

  public static String of(Duration time) {
    BigDecimal seconds =
        BigDecimal.valueOf(time.toSeconds()).add(BigDecimal.valueOf(time.toNanosPart(), 9));
    return seconds.stripTrailingZeros().toPlainString() + " s";
  }
}
