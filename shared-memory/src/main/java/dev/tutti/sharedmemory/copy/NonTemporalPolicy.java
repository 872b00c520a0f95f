package dev.tutti.sharedmemory.copy;

import dev.tutti.spi.KnownSettings;
import java.util.Locale;

/** When to use non-temporal stores. They run machine code of our own, so a user has to ask. */
enum NonTemporalPolicy {
  AUTO,
  ALWAYS,
  NEVER;

  /** A rank that has copied less than this could not win back the time for linking the loop. */
  static final long WORTHWHILE_BYTES = 256 << 20;

  static final String SETTING = "tutti.shm.nontemporal";

  static NonTemporalPolicy ofThisProcess() {
    return valueOf(
        KnownSettings.word(SETTING, System.getProperty(SETTING)).toUpperCase(Locale.ROOT));
  }
}
