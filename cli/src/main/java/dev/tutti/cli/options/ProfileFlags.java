package dev.tutti.cli.options;

import dev.tutti.launcher.JobSpec;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --profile} and its page, as a picocli mixin. */
public final class ProfileFlags {
  @Option(names = "--profile", description = "At the end, print where the ranks' time went.")
  private boolean profile;

  @Option(
      names = "--profile-page",
      paramLabel = "FILE",
      description = "Also write that as a web page, with the traffic between the ranks.")
  private @Nullable Path page;

  public List<String> jvmOptions(JobSpec job) {
    if (page != null) {
      return List.of("-Dtutti.profile.page=" + OutputFile.checked("--profile-page", page, job));
    }
    return profile ? List.of("-Dtutti.profile=true") : List.of();
  }
}
