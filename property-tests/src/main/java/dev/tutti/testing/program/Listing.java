package dev.tutti.testing.program;

import java.util.ArrayList;
import java.util.List;

/** Prints a program for people. */
final class Listing {
  private static final int LONGEST_VALUE = 400;

  private Listing() {}

  static String of(Program program, List<Script.Scene> scenes) {
    List<String> lines = new ArrayList<>();
    String ranks = program.ranks() + (program.ranks() == 1 ? " rank" : " ranks");
    String settings = program.settings().isEmpty() ? "" : ", " + program.settings();
    lines.add("seed " + program.seed() + ", " + ranks + settings);
    for (Script.Scene scene : scenes) {
      Step step = scene.draw().step;
      String where =
          step.scope() == Scope.WORLD
              ? ""
              : "; on the %s communicator of ranks %s"
                  .formatted(Step.words(step.scope()), scene.group());
      lines.add(scene.number() + ". " + step + where);
      scene.draw().shown.forEach((name, value) -> lines.add("     " + name + ": " + cut(value)));
    }
    if (program.steps().stream().anyMatch(step -> step.has(Twist.ASYNC))) {
      lines.add("wait for the pending steps: " + Step.words(program.waiting()));
    }
    return String.join("\n", lines);
  }

  private static String cut(Object value) {
    String text = value.toString();
    return text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + " ..." : text;
  }
}
