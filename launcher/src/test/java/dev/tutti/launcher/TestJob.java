package dev.tutti.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A job on a thread of its own, so that a test can watch it. Closing ends it. */
public final class TestJob implements AutoCloseable {
  final ByteArrayOutputStream out = new ByteArrayOutputStream();
  final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private final FutureTask<Integer> status;
  private final Thread thread;

  public TestJob(JobSpec spec) {
    this(spec, InputStream.nullInputStream());
  }

  public TestJob(JobSpec spec, InputStream in) {
    status = new FutureTask<>(() -> new Launcher(in, out, err).run(spec));
    thread = Thread.ofPlatform().start(status);
  }

  /** A job of {@link Programs} that keeps its files in the given folder. */
  public static JobSpec spec(Path parent, int ranks, String... arguments) {
    return JobSpec.of(ranks, "plain", Programs.class.getName())
        .withArguments(List.of(arguments))
        .withJvmOptions(List.of("-Dtutti.dir=" + parent));
  }

  static JobSpec withOption(JobSpec spec, String jvmOption) {
    List<String> options = new ArrayList<>(spec.jvmOptions());
    options.add(jvmOption);
    return spec.withJvmOptions(options);
  }

  public static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(10);
    }
  }

  public int status() throws InterruptedException, ExecutionException {
    return status.get();
  }

  public String out() {
    return out.toString(UTF_8);
  }

  public String err() {
    return err.toString(UTF_8);
  }

  void interrupt() {
    thread.interrupt();
  }

  /** The processes that the ranks have named so far. */
  public List<Long> pids() {
    return out()
        .lines()
        .filter(line -> line.startsWith("pid "))
        .map(line -> Long.valueOf(line.substring(4)))
        .toList();
  }

  public void assertNothingLeft(Path parent, int processes) throws Exception {
    assertThat(parent).isEmptyDirectory();
    assertThat(pids()).hasSize(processes);
    for (long pid : pids()) {
      await(() -> isGone(pid));
    }
  }

  @Override
  public void close() throws InterruptedException {
    thread.interrupt();
    thread.join();
  }

  // A zombie counts as alive until somebody collects it, but it has no command.
  public static boolean isGone(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isEmpty();
  }
}
