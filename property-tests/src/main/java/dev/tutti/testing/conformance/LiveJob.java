package dev.tutti.testing.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.Launcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A running job of {@link Worker}s, as a conversation with its rank 0. */
final class LiveJob {
  private sealed interface Event {}

  private record Line(String text) implements Event {}

  private record Exit(int status) implements Event {}

  private record Refusal(RuntimeException cause) implements Event {}

  private static final int MOST_KEPT_LINES = 60;

  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
  private final Pipe input;
  private final Thread launcher;
  private boolean hasAnswered;
  private boolean isEnding;

  LiveJob(JobSpec job, Predicate<String> claims) {
    try {
      input = Pipe.open();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    launcher =
        Thread.ofPlatform().daemon().name("conform-launcher").start(() -> launch(job, claims));
  }

  void send(String line) {
    try {
      ByteBuffer bytes = UTF_8.encode(line + "\n");
      while (bytes.hasRemaining()) {
        input.sink().write(bytes);
      }
    } catch (IOException _) {
      // The job has ended, and await says why.
    }
  }

  /** Asks the ranks to finish, and waits for that. */
  RunResult finish(Duration limit) {
    isEnding = true;
    send("");
    return await("the ranks' exit", limit);
  }

  /** Waits until the ranks are ready for the next program, and judges what they did before. */
  RunResult await(String what, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    List<String> faults = new ArrayList<>();
    List<String> output = new ArrayList<>();
    try {
      while (true) {
        switch (events.poll(deadline - System.nanoTime(), NANOSECONDS)) {
          case null -> {
            return RunResult.hung(what, limit);
          }
          case Line(String text) when text.equals(Worker.READY) -> {
            hasAnswered = true;
            return RunResult.of(faults);
          }
          case Line(String text) when text.startsWith(Worker.FAULT) ->
              faults.add(text.substring(Worker.FAULT.length()));
          case Line(String text) -> {
            if (output.size() < MOST_KEPT_LINES) {
              output.add(text);
            }
          }
          case Exit(int status) -> {
            return exited(status, output);
          }
          case Refusal(RuntimeException cause) -> throw cause;
        }
      }
    } catch (InterruptedException e) {
      throw Interruption.rethrown();
    }
  }

  /** Returns when no process or file of the job is left. */
  void kill() {
    launcher.interrupt();
    boolean interrupted = Thread.interrupted();
    while (launcher.isAlive()) {
      try {
        launcher.join();
      } catch (InterruptedException _) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    try {
      input.sink().close();
      input.source().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private RunResult exited(int status, List<String> output) {
    if (status == 0 && isEnding) {
      return RunResult.PASSED;
    }
    if (status == Launcher.CANCELLED) {
      throw new CancellationException("the job was cancelled");
    }
    if (status == LaunchException.STATUS && !hasAnswered) {
      throw new LaunchException("the ranks cannot start: " + String.join("\n", output));
    }
    output.add("the job ended with status " + status);
    return new RunResult(RunResult.Kind.CRASHED, String.join("\n", output));
  }

  private void launch(JobSpec job, Predicate<String> claims) {
    Consumer<String> hear =
        text -> {
          if (!claims.test(text)) {
            events.add(new Line(text));
          }
        };
    try {
      Launcher launch =
          new Launcher(
              Channels.newInputStream(input.source()),
              new LineSplitter(hear),
              new LineSplitter(hear));
      events.add(new Exit(launch.run(job.withLabels(false))));
    } catch (RuntimeException e) {
      events.add(new Refusal(e));
    }
  }
}
