package dev.tutti.testing.junit;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launcher;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Runs one test with a process for each rank. */
record ProcessRun(Combination combination, TestCall test) {
  private static final Duration TIME_TO_START = Duration.ofMinutes(2);
  private static final Duration TIME_TO_ANSWER = Duration.ofSeconds(5);
  private static final Duration POLL = Duration.ofMillis(20);

  void run() throws Throwable {
    requireTransport();
    ErrorTail errors = new ErrorTail();
    Launcher launcher = new Launcher(InputStream.nullInputStream(), System.out, errors);
    try (RunFolder folder = RunFolder.create()) {
      folder.write(
          RunFolder.CALL,
          out -> {
            ChildJvm.writeProperties(out);
            test.write(out);
          });
      JobSpec spec = spec(folder);
      try (var job = new Background<>(() -> launcher.run(spec))) {
        awaitAll(RunFolder.STARTED, TIME_TO_START, folder, job);
        if (!job.endsInTime(combination.timeout())) {
          String whereabouts = whereabouts(folder, job);
          throw firstFailure(folder).orElse(Background.timeout(combination, whereabouts));
        }
        int status = job.result();
        if (status != 0 || folder.has(RunFolder.FAILURE)) {
          String report =
              "%s ended with status %d:%n%s".formatted(combination, status, errors.text());
          throw firstFailure(folder).orElse(new RankFailure(report));
        }
      }
    }
  }

  private void requireTransport() {
    TreeSet<String> installed = new TreeSet<>(Launcher.transports());
    installed.add(Combination.SIMULATOR);
    if (!installed.contains(combination.transport())) {
      throw Combinations.refusal(
          "transport '%s' is not on the class path, which has %s; shm and chronicle come with dev.tutti:tutti-transport-shm, and mpi with dev.tutti:tutti-transport-mpi; a fat jar must merge their service files"
              .formatted(combination.transport(), installed));
    }
  }

  private JobSpec spec(RunFolder folder) throws URISyntaxException {
    Class<?> testClass = test.classes().getLast();
    List<String> options = new ArrayList<>(ChildJvm.options(testClass));
    options.addAll(combination.settings().asJvmOptions());
    return JobSpec.of(combination.ranks(), combination.transport(), TestRankMain.class.getName())
        .withTuttiClassPath(ChildJvm.classPath(testClass))
        .withJvmOptions(options)
        .withArguments(List.of(folder.path().toString()));
  }

  private void awaitAll(String file, Duration limit, RunFolder folder, Background<?> job)
      throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!folder.hasFromAll(file, combination.ranks()) && System.nanoTime() - deadline < 0) {
      if (job.endsWithin(POLL)) {
        return;
      }
    }
  }

  private String whereabouts(RunFolder folder, Background<?> job)
      throws IOException, InterruptedException {
    folder.signal(RunFolder.TIME_IS_UP);
    awaitAll(RunFolder.STACK, TIME_TO_ANSWER, folder, job);
    StringJoiner lines = new StringJoiner("\n");
    for (int rank = 0; rank < combination.ranks(); rank++) {
      if (folder.has(RunFolder.STACK + rank)) {
        try (DataInputStream in = folder.read(RunFolder.STACK + rank)) {
          lines.add("  rank " + rank + " is" + LongText.readText(in));
        }
      } else {
        boolean started = folder.has(RunFolder.STARTED + rank);
        lines.add("  rank " + rank + (started ? " has finished, or is frozen" : " never started"));
      }
    }
    return lines.toString();
  }

  private Optional<Throwable> firstFailure(RunFolder folder) throws IOException {
    if (!folder.has(RunFolder.FAILURE)) {
      return Optional.empty();
    }
    try (DataInputStream in = folder.read(RunFolder.FAILURE)) {
      int rank = in.readInt();
      return Optional.of(ThrownData.read(in).onRank(rank, combination));
    }
  }
}
