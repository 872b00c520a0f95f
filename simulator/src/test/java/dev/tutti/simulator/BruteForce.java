package dev.tutti.simulator;

import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.Communicator.ANY_TAG;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Every outcome that the semantics allow a small program, found by trying every interleaving of
 * every step and every buffering. It shares nothing with the simulator.
 */
final class BruteForce {
  static final String DEADLOCK = "deadlock";

  enum Action {
    /** WaitReport for its receive, or is buffered. */
    SEND,
    /** Does not wait. */
    POST,
    RECEIVE,
    /** Looks for a message without waiting, and receives it if it sees one. */
    POLL,
    BARRIER
  }

  record Step(Action action, int peer, int tag) {}

  private record Message(int source, int destination, int tag, int id, boolean blocksSender) {}

  /** Each sender's messages are in the order sent. */
  private record State(List<Integer> positions, List<Message> messages, List<String> seen) {}

  private final List<List<Step>> program;

  BruteForce(List<List<Step>> program) {
    this.program = program;
  }

  /** Identifies the message of a step. */
  static int id(int rank, int position) {
    return 10 * rank + position;
  }

  /** What the ranks have received when all have ended, or {@link #DEADLOCK}. */
  Set<String> outcomes() {
    Set<String> outcomes = new HashSet<>();
    Set<State> visited = new HashSet<>();
    ArrayDeque<State> stack = new ArrayDeque<>();
    stack.push(
        new State(
            program.stream().map(_ -> 0).toList(),
            List.of(),
            program.stream().map(_ -> "").toList()));
    while (!stack.isEmpty()) {
      State state = stack.pop();
      if (!visited.add(state)) {
        continue;
      }
      List<State> next = new ArrayList<>();
      IntStream.range(0, program.size()).forEach(rank -> addSuccessors(state, rank, next));
      if (next.isEmpty()) {
        boolean ended =
            IntStream.range(0, program.size())
                .allMatch(rank -> stepOf(state, rank) == null && !isBlocked(state, rank));
        outcomes.add(ended ? state.seen.toString() : DEADLOCK);
      }
      next.forEach(stack::push);
    }
    return outcomes;
  }

  private void addSuccessors(State state, int rank, List<State> next) {
    Step step = stepOf(state, rank);
    if (step == null || isBlocked(state, rank)) {
      return;
    }
    switch (step.action) {
      case SEND, POST -> {
        for (boolean blocks : List.of(false, step.action == Action.SEND)) {
          List<Message> messages = new ArrayList<>(state.messages);
          messages.add(
              new Message(rank, step.peer, step.tag, id(rank, state.positions.get(rank)), blocks));
          messages.sort(Comparator.comparingInt(Message::id));
          next.add(advance(state, rank, messages, ""));
        }
      }
      case RECEIVE, POLL -> {
        for (int source = 0; source < program.size(); source++) {
          Message message = oldest(state, source, rank, step);
          if (message != null) {
            List<Message> messages = new ArrayList<>(state.messages);
            messages.remove(message);
            next.add(advance(state, rank, messages, message.id + " "));
          }
        }
        if (step.action == Action.POLL) {
          next.add(advance(state, rank, state.messages, "- "));
        }
      }
      case BARRIER -> {
        if (IntStream.range(0, program.size())
            .allMatch(other -> step.equals(stepOf(state, other)) && !isBlocked(state, other))) {
          next.add(
              new State(
                  state.positions.stream().map(position -> position + 1).toList(),
                  state.messages,
                  state.seen));
        }
      }
    }
  }

  private static Message oldest(State state, int source, int destination, Step receive) {
    return state.messages.stream()
        .filter(message -> message.source == source && message.destination == destination)
        .filter(message ->
            (receive.peer == ANY_SOURCE || receive.peer == source)
                && (receive.tag == ANY_TAG || receive.tag == message.tag))
        .findFirst()
        .orElse(null);
  }

  private static State advance(State state, int rank, List<Message> messages, String seen) {
    List<Integer> positions = new ArrayList<>(state.positions);
    positions.set(rank, positions.get(rank) + 1);
    List<String> allSeen = new ArrayList<>(state.seen);
    allSeen.set(rank, allSeen.get(rank) + seen);
    return new State(positions, messages, allSeen);
  }

  private Step stepOf(State state, int rank) {
    int position = state.positions.get(rank);
    return position < program.get(rank).size() ? program.get(rank).get(position) : null;
  }

  private static boolean isBlocked(State state, int rank) {
    return state.messages.stream()
        .anyMatch(message -> message.source == rank && message.blocksSender);
  }
}
