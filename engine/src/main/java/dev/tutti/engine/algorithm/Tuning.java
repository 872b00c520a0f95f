package dev.tutti.engine.algorithm;

import dev.tutti.TuttiException;
import dev.tutti.spi.KnownSettings;
import dev.tutti.spi.Spelling;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The engine's settings, which must be the same on all ranks of a job. None changes a result. */
public final class Tuning {
  /** Whether collectives take the algorithm of few rounds, that of few bytes, or choose by size. */
  public enum Preference {
    AUTO,
    SMALL,
    LARGE
  }

  private static final String ALGORITHM = "tutti.algorithm";
  private static final String CHECKED = "tutti.checked";
  private static final String CHUNK = "tutti.chunk";
  private static final String CREDIT = "tutti.credit";
  private static final String PROGRESS = "tutti.progress";

  /** The settings' names. */
  public static final List<String> NAMES = List.of(ALGORITHM, CHECKED, CHUNK, CREDIT, PROGRESS);

  // A chunk is shared out among the ranks, and each share should be worth a message.
  private static final long CHUNK_BYTES_PER_RANK = 128 << 10;
  private static final long LARGEST_DEFAULT_CHUNK_BYTES = 16 << 20;
  private static final long LEAST_NETWORK_CHUNK_BYTES = 2 << 20;
  private static final long DEFAULT_CREDIT_BYTES = 512 << 10;

  public final Preference preference;
  public final boolean hasProgressThread;
  final Set<Algorithm> forced = EnumSet.noneOf(Algorithm.class);
  final boolean forcesAny;
  private final boolean checked;
  private final long chunkBytes;
  private final long creditBytes;

  private Tuning(Map<String, String> values) {
    Set<Preference> chosen = EnumSet.noneOf(Preference.class);
    for (String word : KnownSettings.word(ALGORITHM, values.get(ALGORITHM)).split(",", -1)) {
      if (word.contains("-")) {
        forced.add(algorithmNamed(word));
      } else {
        chosen.add(Preference.valueOf(word.toUpperCase(Locale.ROOT)));
      }
    }
    if (chosen.size() > 1) {
      throw new IllegalArgumentException(
          "%s is '%s', but it may have only one of auto, small and large"
              .formatted(ALGORITHM, values.get(ALGORITHM)));
    }
    preference = chosen.isEmpty() ? Preference.AUTO : chosen.iterator().next();
    forcesAny = !forced.isEmpty();
    hasProgressThread = KnownSettings.word(PROGRESS, values.get(PROGRESS)).equals("thread");
    checked = KnownSettings.isOn(CHECKED, values.get(CHECKED));
    chunkBytes = KnownSettings.number(CHUNK, values.get(CHUNK)).orElse(0);
    creditBytes = KnownSettings.number(CREDIT, values.get(CREDIT)).orElse(DEFAULT_CREDIT_BYTES);
  }

  /** Reads settings by their property names, and gives the rest their defaults. */
  public static Tuning of(Map<String, String> values) {
    try {
      for (String name : values.keySet()) {
        if (!NAMES.contains(name)) {
          throw new IllegalArgumentException(
              "'%s' is not one of the settings %s%s"
                  .formatted(name, NAMES, Spelling.hint(name, NAMES)));
        }
      }
      return new Tuning(values);
    } catch (IllegalArgumentException e) {
      throw new TuttiException(TuttiException.Kind.INVALID_ARGUMENT, "" + e.getMessage());
    }
  }

  /** The settings among the system properties, by name. */
  public static Map<String, String> systemProperties() {
    Map<String, String> values = new HashMap<>();
    for (String name : NAMES) {
      String value = System.getProperty(name);
      if (value != null) {
        values.put(name, value);
      }
    }
    return values;
  }

  /** Reads the system properties, and refuses a misspelt setting of any module among them. */
  public static Tuning fromSystemProperties() {
    try {
      KnownSettings.checkSystemProperties();
    } catch (IllegalArgumentException e) {
      throw new TuttiException(TuttiException.Kind.INVALID_ARGUMENT, "" + e.getMessage());
    }
    return of(systemProperties());
  }

  private static Algorithm algorithmNamed(String name) {
    List<String> names = Stream.of(Algorithm.values()).map(Algorithm::settingName).toList();
    if (!names.contains(name)) {
      throw new IllegalArgumentException(
          "%s: '%s' is not one of the algorithms %s%s"
              .formatted(ALGORITHM, name, names, Spelling.hint(name, names)));
    }
    return Algorithm.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  /** Whether ranks compare their calls before each collective. */
  public boolean checked() {
    return checked;
  }

  /**
   * How many bytes a collective of so many ranks works on at a time, if it needs scratch memory.
   */
  public long chunkBytes(int ranks) {
    return chunkBytes > 0
        ? chunkBytes
        : Math.min(ranks * CHUNK_BYTES_PER_RANK, LARGEST_DEFAULT_CHUNK_BYTES);
  }

  /** The same for ranks on several hosts, where every chunk waits for the network's latency. */
  long chunkBytesAcrossHosts(int ranks) {
    return fixesChunk() ? chunkBytes : Math.max(chunkBytes(ranks), LEAST_NETWORK_CHUNK_BYTES);
  }

  /** Whether the user has chosen the size of a chunk. */
  public boolean fixesChunk() {
    return chunkBytes > 0;
  }

  /** How many bytes a rank may have sent to one peer ahead of their receives. */
  public long creditBytes() {
    return creditBytes;
  }
}
