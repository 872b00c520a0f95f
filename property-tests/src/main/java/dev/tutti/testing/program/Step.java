package dev.tutti.testing.program;

import static java.util.stream.Collectors.joining;

import dev.tutti.ElementType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * One step of a program. It is correct at any rank count, alone or among any others.
 *
 * @param items the length of the data or of a block, in items of the op; if uneven, the greatest
 * @param root counts modulo the communicator's size
 * @param extra from 0 up: more messages, a longer shift or chunk, more axes or wider items
 * @param seed decides the values, the uneven counts and each rank's kinds of span
 */
public record Step(
    StepKind kind,
    ElementType type,
    TestOp op,
    int items,
    int root,
    int extra,
    Scope scope,
    List<Twist> twists,
    long seed) {
  /** Copies the twists. */
  public Step {
    twists = List.copyOf(twists);
  }

  boolean has(Twist twist) {
    return twists.contains(twist);
  }

  int itemBytes() {
    return op.width() * type.bytes();
  }

  Step withData(ElementType type, TestOp op, int items) {
    return new Step(kind, type, op, items, root, extra, scope, twists, seed);
  }

  Step withShape(int root, int extra, Scope scope, List<Twist> twists) {
    return new Step(kind, type, op, items, root, extra, scope, twists, seed);
  }

  Step withSeed(long seed) {
    return new Step(kind, type, op, items, root, extra, scope, twists, seed);
  }

  String encode() {
    return "%s,%s,%s,%s,%s,%s,%s,%s"
            .formatted(kind, type.name(), op, items, root, extra, scope, seed)
        + twists.stream().map(twist -> "," + twist).collect(joining());
  }

  static Step decode(String text) {
    String[] words = text.split(",", -1);
    return new Step(
        StepKind.valueOf(words[0]),
        ElementType.valueOf(words[1]),
        TestOp.valueOf(words[2]),
        Integer.parseInt(words[3]),
        Integer.parseInt(words[4]),
        Integer.parseInt(words[5]),
        Scope.valueOf(words[6]),
        Arrays.stream(words).skip(8).map(Twist::valueOf).toList(),
        Long.parseLong(words[7]));
  }

  /** Such as {@code allreduce of ints with SUM; async, in place}. */
  @Override
  public String toString() {
    return words(kind)
        + (kind == StepKind.BARRIER ? "" : " of " + type + "s")
        + (kind.reduces() ? " with " + op : "")
        + (twists.isEmpty()
            ? ""
            : twists.stream().map(Step::words).collect(joining(", ", "; ", "")));
  }

  static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
