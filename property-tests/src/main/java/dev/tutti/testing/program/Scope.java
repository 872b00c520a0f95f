package dev.tutti.testing.program;

import dev.tutti.Communicator;
import dev.tutti.testing.model.Model;
import java.util.List;
import java.util.stream.IntStream;

/** The communicator that a step runs on. Where there are several groups, each runs the step. */
public enum Scope {
  WORLD,
  DUPLICATE,
  REVERSED,
  /** The even ranks, and the odd. */
  PARITY,
  /** Every third rank, and the rest, with keys that tie. */
  THIRDS,
  /** Each group of {@link #THIRDS}, cut into runs of three in reverse. */
  NESTED;

  Scope parent() {
    return this == NESTED ? THIRDS : WORLD;
  }

  Communicator derive(Communicator parent) {
    return this == DUPLICATE
        ? parent.duplicate()
        : parent.split(color(parent.rank()), key(parent.rank()));
  }

  /** The groups as the model has them, in ranks of the world. */
  List<List<Integer>> groups(int ranks) {
    if (this == WORLD) {
      return List.of(IntStream.range(0, ranks).boxed().toList());
    }
    return parent().groups(ranks).stream().flatMap(group -> split(group).stream()).toList();
  }

  private List<List<Integer>> split(List<Integer> group) {
    List<Integer> colors = IntStream.range(0, group.size()).map(this::color).boxed().toList();
    List<Integer> keys = IntStream.range(0, group.size()).map(this::key).boxed().toList();
    return Model.split(colors, keys).stream()
        .map(part -> part.stream().map(group::get).toList())
        .toList();
  }

  private int color(int rank) {
    return switch (this) {
      case WORLD, DUPLICATE, REVERSED -> 0;
      case PARITY -> rank % 2;
      case THIRDS -> rank % 3 == 0 ? Integer.MAX_VALUE : 1;
      case NESTED -> rank / 3;
    };
  }

  private int key(int rank) {
    return switch (this) {
      case WORLD, DUPLICATE, PARITY -> rank;
      case REVERSED, NESTED -> -rank;
      case THIRDS -> rank * 3 % 4;
    };
  }
}
