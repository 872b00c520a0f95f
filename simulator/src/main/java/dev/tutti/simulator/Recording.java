package dev.tutti.simulator;

import dev.tutti.simulator.Schedule.Departure;
import dev.tutti.simulator.Schedule.Point;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Passes on another's choices, and notes them so that the run can be repeated or varied. */
final class Recording implements Choices {
  private static final int MOST_ALTERNATIVES = 2000;

  private final Choices choices;
  private final Schedule.Counter counter = new Schedule.Counter();
  private final List<Departure> departures = new ArrayList<>();
  private final List<Departure> alternatives = new ArrayList<>();
  private final Map<Departure, Move.Key> movesMade = new HashMap<>();

  Recording(Choices choices) {
    this.choices = choices;
  }

  Schedule schedule() {
    return new Schedule(List.copyOf(departures));
  }

  /**
   * Follows some of this run's departures. It knows a move by what it did rather than by its
   * number, which changes when an earlier departure is left out.
   */
  Choices imitating(Schedule part) {
    Choices numbered = part.choices();
    Set<Move.Key> wanted =
        part.departures().stream()
            .map(movesMade::get)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    return new Choices() {
      @Override
      public int choose(Choice choice, int rank, int options) {
        return numbered.choose(choice, rank, options);
      }

      @Override
      public int pick(List<Move> moves) {
        return IntStream.range(0, moves.size())
            .filter(i -> wanted.contains(moves.get(i).key()))
            .findFirst()
            .orElse(0);
      }
    };
  }

  /** The departures that could have been made after the last one that was. */
  List<Departure> alternatives() {
    return alternatives;
  }

  @Override
  public int choose(Choice choice, int rank, int options) {
    return note(choice, rank, options, choices.choose(choice, rank, options));
  }

  @Override
  public int pick(List<Move> moves) {
    int answer = choices.pick(moves);
    if (moves.size() > 1) {
      note(Choice.MOVE, 0, moves.size(), answer);
    }
    if (answer > 0) {
      movesMade.put(departures.getLast(), moves.get(answer).key());
    }
    return answer;
  }

  @Override
  public int pickRank(List<Rank> runnable) {
    return note(Choice.NEXT_RANK, 0, runnable.size(), choices.pickRank(runnable));
  }

  private int note(Choice choice, int rank, int options, int answer) {
    Point point = counter.next(choice, rank);
    if (answer > 0) {
      departures.add(new Departure(point, answer));
      alternatives.clear();
    } else if (choice != Choice.NEXT_SENDER && choice != Choice.INTERNAL_RENDEZVOUS) {
      for (int other = 1; other < options && alternatives.size() < MOST_ALTERNATIVES; other++) {
        alternatives.add(new Departure(point, other));
      }
    }
    return answer;
  }
}
