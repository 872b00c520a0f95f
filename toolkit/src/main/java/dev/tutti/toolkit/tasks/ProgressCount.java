package dev.tutti.toolkit.tasks;

import java.util.Optional;
import java.util.OptionalLong;

/** Counts a run's tasks, for the program's listener and the bar. */
final class ProgressCount implements AutoCloseable {
  private final TaskPool.Progress listener;
  private final Optional<ProgressBar> bar;
  private long done;
  private long expected;
  private int streamsOfUnknownLength;
  private boolean isListening = true;

  ProgressCount(TaskPool.Progress listener, boolean hasBar) {
    this.listener = listener;
    this.bar = hasBar ? ProgressBar.onTerminal() : Optional.empty();
  }

  void expect(long tasks) {
    expected += tasks;
  }

  void expectUnknown(int streams) {
    streamsOfUnknownLength += streams;
  }

  void done(int tasks) {
    done += tasks;
    if (isListening) {
      bar.ifPresent(shown -> shown.update(done, total()));
      listener.update(done, total());
    }
  }

  /** A listener that has thrown must not do so again while the pool ends. */
  void stopListening() {
    isListening = false;
  }

  @Override
  public void close() {
    bar.ifPresent(shown -> shown.finish(done, total()));
  }

  private OptionalLong total() {
    return streamsOfUnknownLength > 0 ? OptionalLong.empty() : OptionalLong.of(expected);
  }
}
