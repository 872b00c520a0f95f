package dev.tutti.simulator;

/** Makes every choice of a run. The same answers in the same order give the same run. */
interface Choices {
  /** What is being chosen. Answer 0 is the strictest or plainest. */
  enum Choice {
    /** Which of the ranks that can run goes next. */
    NEXT_RANK,
    /** Whether the running rank gives way (1) before it looks at its messages. */
    GIVE_WAY,
    /** Which sender's oldest message arrives next. */
    NEXT_SENDER,
    /** Whether a send completes (1) without waiting for its receive. */
    BUFFER,
    /** Whether ranks may leave a collective (1) before all have started it. */
    RUN_AHEAD
  }

  /** Answers with a number below {@code options}, which is at least 2. */
  int choose(Choice choice, int options);

  /** Like {@link #choose}, but asks only if there is a choice. */
  default int among(Choice choice, int options) {
    return options == 1 ? 0 : choose(choice, options);
  }

  /** Answers a question of yes or no. */
  default boolean whether(Choice choice) {
    return choose(choice, 2) == 1;
  }
}
