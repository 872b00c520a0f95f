package dev.tutti.examples;

import java.util.Optional;

/** The command line of {@link ConjugateGradient}. */
record EigenOptions(EigenProblem problem, int iterations) {
  /** Reads {@code --name value} or {@code --name=value}; empty if anything is wrong. */
  static Optional<EigenOptions> parse(String... args) {
    String[] words = args.length == 0 ? args : String.join("=", args).split("=", -1);
    EigenProblem problem = EigenProblem.S;
    Integer iterations = null;
    for (int i = 0; i < words.length; i += 2) {
      String value = i + 1 < words.length ? words[i + 1] : "";
      Optional<EigenProblem> named =
          EigenProblem.ALL.stream().filter(known -> known.name().equalsIgnoreCase(value)).findAny();
      if (words[i].equals("--class") && named.isPresent()) {
        problem = named.get();
      } else if (words[i].equals("--iterations") && value.matches("[1-9][0-9]{0,8}")) {
        iterations = Integer.valueOf(value);
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(
        new EigenOptions(problem, iterations == null ? problem.iterations() : iterations));
  }
}
