package dev.tutti.launcher.files;

/** The system properties by which a rank finds its job and the job's files. */
public final class RankProperties {
  public static final String RANK = "tutti.job.rank";
  public static final String SIZE = "tutti.job.size";
  public static final String DIRECTORY = "tutti.job.directory";

  /** When the job's time is up, in milliseconds since 1970. */
  public static final String DEADLINE = "tutti.job.deadline";

  /** The folder of the {@link RankState} files. */
  public static final String STATES = "tutti.job.states";

  /** True if the job's output goes to a terminal. The toolkit's progress bar reads it. */
  public static final String TERMINAL = "tutti.job.terminal";

  private RankProperties() {}
}
