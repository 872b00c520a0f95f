package dev.tutti.examples;

import java.util.Optional;

/** The command line of {@link ConjugateGradient}. */
record EigenOptions(EigenProblem problem, int iterations) {
  /** Reads {@code --name value} or {@code --name=value}; empty if anything is wrong. */
  static Optional<EigenOptions> parse(String... args) {
    String[] words = args.length == 0 ? args : String.join("=", args).split("=", -1);
    Optional<EigenOptions> options =
        Optional.of(new EigenOptions(EigenProblem.S, EigenProblem.FULL_ITERATIONS));
    for (int i = 0; i < words.length; i += 2) {
      String name = words[i];
      String value = i + 1 < words.length ? words[i + 1] : "";
      options = options.flatMap(given -> given.with(name, value));
    }
    return options;
  }

  private Optional<EigenOptions> with(String name, String value) {
    if (name.equals("--iterations") && value.matches("[1-9][0-9]{0,8}")) {
      return Optional.of(new EigenOptions(problem, Integer.parseInt(value)));
    }
    return EigenProblem.ALL.stream()
        .filter(known -> name.equals("--class") && known.name().equalsIgnoreCase(value))
        .findFirst()
        .map(chosen -> new EigenOptions(chosen, iterations));
  }
}
