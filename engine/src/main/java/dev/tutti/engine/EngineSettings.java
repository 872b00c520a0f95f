package dev.tutti.engine;

import dev.tutti.engine.algorithm.Tuning;
import java.util.List;
import java.util.Map;

/** The engine's settings, which must be the same on all ranks of a job. None changes a result. */
public final class EngineSettings {
  /** Which of a collective's algorithms to use. */
  public enum Algorithms {
    /** By the size of the data. */
    AUTO,
    /** The one of few rounds. */
    SMALL,
    /** The one of few bytes. */
    LARGE
  }

  /** The settings' names. */
  public static final List<String> NAMES = Tuning.NAMES;

  final Tuning tuning;

  private EngineSettings(Tuning tuning) {
    this.tuning = tuning;
  }

  /** Reads settings by their property names, and gives the rest their defaults. */
  public static EngineSettings of(Map<String, String> values) {
    return new EngineSettings(Tuning.of(values));
  }

  /** The settings among the system properties, by name. */
  public static Map<String, String> systemProperties() {
    return Tuning.systemProperties();
  }

  /** Reads the system properties, and refuses a misspelt setting of any module among them. */
  public static EngineSettings fromSystemProperties() {
    return new EngineSettings(Tuning.fromSystemProperties());
  }

  /** Which algorithms collectives use. */
  public Algorithms algorithms() {
    return Algorithms.valueOf(tuning.preference.name());
  }

  /** Whether ranks compare their calls before each collective. */
  public boolean checked() {
    return tuning.checked();
  }

  /**
   * How many bytes a collective of so many ranks works on at a time, if it needs scratch memory.
   */
  public long chunkBytes(int ranks) {
    return tuning.chunkBytes(ranks);
  }

  /** Whether the user has chosen the size of a chunk. */
  public boolean fixesChunk() {
    return tuning.fixesChunk();
  }

  /** How many bytes a rank may have sent to one peer ahead of their receives. */
  public long creditBytes() {
    return tuning.creditBytes();
  }
}
