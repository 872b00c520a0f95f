package dev.tutti.simulator.choice;

import dev.tutti.simulator.choice.Choices.Choice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A schedule, as its departures from the plain one. Each kind of choice, and each rank's sends, are
 * counted apart, so that dropping one departure leaves most others their meaning.
 */
public record Schedule(List<Departure> departures) {
  public static final Schedule PLAIN = new Schedule(List.of());

  private static final String VERSION = "t1";
  private static final Pattern DEPARTURE =
      Pattern.compile("([a-z])(\\d{1,9})\\.(\\d{1,18})\\.(\\d{1,9})");

  /** The choice of some kind with this number, counted from 0. */
  public record Point(Choice choice, int rank, long number) {}

  /** An answer other than 0. */
  public record Departure(Point point, int answer) {}

  /** A form of the schedule that needs no quoting in a shell. */
  public String token(int ranks) {
    return VERSION
        + "-n"
        + ranks
        + departures.stream()
            .map(each ->
                "-%c%d.%d.%d"
                    .formatted(
                        each.point.choice.letter, each.point.rank, each.point.number, each.answer))
            .collect(Collectors.joining());
  }

  public static Schedule parse(String token, int ranks) {
    String[] parts = token.strip().split("-", -1);
    if (parts.length < 2 || !parts[0].equals(VERSION) || !parts[1].matches("n\\d+")) {
      throw new IllegalArgumentException(
          "replay: '%s' is not a token such as %s".formatted(token, PLAIN.token(ranks)));
    }
    if (!parts[1].equals("n" + ranks)) {
      throw new IllegalArgumentException(
          "replay: the token is for %s ranks, not %d".formatted(parts[1].substring(1), ranks));
    }
    return new Schedule(Arrays.stream(parts).skip(2).map(Schedule::parseDeparture).toList());
  }

  /** Answers as this schedule says, and 0 where its answer does not fit. */
  public Choices choices() {
    Map<Point, Integer> answers = new HashMap<>();
    departures.forEach(each -> answers.put(each.point, each.answer));
    Counter counter = new Counter();
    return (choice, rank, options) -> {
      int answer = answers.getOrDefault(counter.next(choice, rank), 0);
      return answer < options ? answer : 0;
    };
  }

  /** A hash that is the same in every JVM, and long enough to count schedules by. */
  public long fingerprint() {
    long hash = 0;
    for (Departure each : departures) {
      for (long part :
          new long[] {each.point.choice.letter, each.point.rank, each.point.number, each.answer}) {
        hash = Long.rotateLeft((hash + part) * 0x9e3779b97f4a7c15L, 29);
      }
    }
    return hash;
  }

  public Schedule without(int from, int to) {
    List<Departure> rest = new ArrayList<>(departures);
    rest.subList(from, Math.min(to, rest.size())).clear();
    return new Schedule(rest);
  }

  public Schedule with(Departure departure) {
    List<Departure> more = new ArrayList<>(departures);
    more.add(departure);
    return new Schedule(more);
  }

  private static Departure parseDeparture(String text) {
    Matcher matcher = DEPARTURE.matcher(text);
    for (Choice choice : Choice.values()) {
      if (matcher.matches() && matcher.group(1).charAt(0) == choice.letter) {
        return new Departure(
            new Point(choice, Integer.parseInt(matcher.group(2)), Long.parseLong(matcher.group(3))),
            Integer.parseInt(matcher.group(4)));
      }
    }
    throw new IllegalArgumentException("replay: the token's part '" + text + "' is damaged");
  }

  /** Numbers the choices of a run. */
  static final class Counter {
    private final long[][] counts = new long[Choice.values().length][1];

    @SuppressWarnings("EnumOrdinal")
    Point next(Choice choice, int rank) {
      int row = choice.ordinal();
      if (rank >= counts[row].length) {
        counts[row] = Arrays.copyOf(counts[row], 2 * rank);
      }
      return new Point(choice, rank, counts[row][rank]++);
    }
  }
}
