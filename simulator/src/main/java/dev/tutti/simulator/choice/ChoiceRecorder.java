package dev.tutti.simulator.choice;

import dev.tutti.simulator.choice.Schedule.Departure;
import dev.tutti.simulator.choice.Schedule.Point;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Passes on another's choices, and notes them so that the run can be repeated or varied. */
public final class ChoiceRecorder implements Choices {
  private static final int MOST_ALTERNATIVES = 2000;

  // A correct program cannot tell these choices' answers apart.
  private static final Set<Choice> UNSEEN =
      Set.of(
          Choice.NEXT_SENDER,
          Choice.INTERNAL_RENDEZVOUS,
          Choice.FAST_LANE,
          Choice.CROWDED,
          Choice.SHARED_MEMORY);

  private final Choices choices;
  private final Schedule.Counter counter = new Schedule.Counter();
  private final List<Departure> departures = new ArrayList<>();
  private final List<Departure> alternatives = new ArrayList<>();
  private final Map<Departure, Move.Key> movesMade = new HashMap<>();

  public ChoiceRecorder(Choices choices) {
    this.choices = choices;
  }

  public Schedule schedule() {
    return new Schedule(List.copyOf(departures));
  }

  /**
   * Follows some of this run's departures. It knows a move by what it did rather than by its
   * number, which changes when an earlier departure is left out.
   */
  public Choices imitating(Schedule part) {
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
  public List<Departure> alternatives() {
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
  public int pickRank(int count, IntUnaryOperator rankAt) {
    return note(Choice.NEXT_RANK, 0, count, choices.pickRank(count, rankAt));
  }

  private int note(Choice choice, int rank, int options, int answer) {
    Point point = counter.next(choice, rank);
    if (answer > 0) {
      departures.add(new Departure(point, answer));
      alternatives.clear();
    } else if (!UNSEEN.contains(choice)) {
      for (int other = 1; other < options && alternatives.size() < MOST_ALTERNATIVES; other++) {
        alternatives.add(new Departure(point, other));
      }
    }
    return answer;
  }
}
