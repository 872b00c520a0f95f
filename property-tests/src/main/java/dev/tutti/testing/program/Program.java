package dev.tutti.testing.program;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A correct program: all ranks start its steps in order, then wait for those that are pending.
 *
 * @param seed what it was generated from; it also decides the simulator's schedule
 * @param settings the engine's, by property name
 */
public record Program(
    long seed, int ranks, Map<String, String> settings, Waiting waiting, List<Step> steps) {
  /** Copies the collections. */
  public Program {
    settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    steps = List.copyOf(steps);
  }

  /** The program of a seed, which has from 1 to {@code mostRanks} ranks. */
  public static Program generate(long seed, int mostRanks) {
    if (mostRanks < 1) {
      throw new IllegalArgumentException("generate: " + mostRanks + " ranks are fewer than 1");
    }
    return new Generator(seed, mostRanks).program();
  }

  /** Programs of a lower {@link #weight}, the boldest cuts first. */
  public Stream<Program> smaller() {
    return Shrinking.of(this);
  }

  /** What shrinking lowers, the most important number first. */
  public long[] weight() {
    return Shrinking.weight(this);
  }

  /** This program with other settings. */
  public Program withSettings(Map<String, String> settings) {
    return new Program(seed, ranks, settings, waiting, steps);
  }

  Program with(int ranks, List<Step> steps) {
    return new Program(seed, ranks, settings, waiting, steps);
  }

  /** One line of text, for {@link #decode}. */
  public String encode() {
    return Stream.of(
            Stream.of(seed, ranks, waiting),
            settings.entrySet().stream(),
            steps.stream().map(Step::encode))
        .flatMap(words -> words.map(String::valueOf))
        .collect(joining(";"));
  }

  /** The reverse of {@link #encode}. */
  public static Program decode(String line) {
    List<String> words = Arrays.asList(line.split(";", -1));
    Map<String, String> settings = new TreeMap<>();
    int next = 3;
    for (; next < words.size() && words.get(next).contains("="); next++) {
      String[] setting = words.get(next).split("=", 2);
      settings.put(setting[0], setting[1]);
    }
    return new Program(
        Long.parseLong(words.get(0)),
        Integer.parseInt(words.get(1)),
        settings,
        Waiting.valueOf(words.get(2)),
        words.stream().skip(next).map(Step::decode).toList());
  }

  /** Several lines that give each step with its data. */
  @Override
  public String toString() {
    return new Script(this).toString();
  }
}
