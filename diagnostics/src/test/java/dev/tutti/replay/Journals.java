package dev.tutti.replay;

import dev.tutti.Communicator;
import dev.tutti.Tutti;
import dev.tutti.diagnostics.journal.Journal;
import dev.tutti.diagnostics.journal.NewJournal;
import dev.tutti.diagnostics.recording.Recorder;
import dev.tutti.diagnostics.replay.ReplayStop;
import dev.tutti.diagnostics.replay.Replayer;
import dev.tutti.engine.call.Backend;
import dev.tutti.engine.front.Front;
import dev.tutti.simulator.RankFunction;
import dev.tutti.simulator.Simulator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A journal in a temporary folder, recorded on the simulator and replayed in this JVM. */
final class Journals implements AutoCloseable {
  static final Path VERSION_1 = Path.of("src/test/resources/journals/v1");

  /** A rank's main method. */
  interface Main<T> {
    T run(Supplier<Communicator> open);
  }

  final Path folder;

  Journals() {
    try {
      folder = Files.createTempDirectory("journal ä ");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Backend backendOf(Communicator comm) {
    return ((Front) comm).backend();
  }

  static Journals copyOfVersion1() throws IOException {
    Journals copy = new Journals();
    for (Path file : filesIn(VERSION_1)) {
      Files.copy(file, copy.folder.resolve(file.getFileName()));
    }
    return copy;
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  <T> List<T> record(Simulator simulator, int ranks, Main<T> main) {
    NewJournal journal = NewJournal.create(folder, ranks);
    RankFunction<T> body =
        comm -> {
          try (Recorder recorder = new Recorder(folder, journal.id(), backendOf(comm))) {
            return main.run(() -> Front.session(recorder.open(backendOf(Tutti.open()))).world());
          }
        };
    List<T> results = simulator.run(body);
    journal.end(0);
    return results;
  }

  static Replayer replayer(Path folder, int rank) {
    return replayer(folder, rank, /* allowsOtherData= */ false);
  }

  static Replayer replayer(Path folder, int rank, boolean allowsOtherData) {
    Journal journal = Journal.open(folder);
    return new Replayer(journal, journal.rank(rank).orElseThrow(), allowsOtherData, _ -> {});
  }

  /** Throws the stop unless the program makes exactly the recorded calls. */
  static <T> T replay(Path folder, int rank, Main<T> main) {
    Replayer replayer = replayer(folder, rank);
    T result;
    Optional<ReplayStop> stop;
    try {
      result = main.run(() -> replayer.open().world());
    } finally {
      stop = replayer.finish();
    }
    if (stop.isPresent()) {
      throw stop.get();
    }
    return result;
  }

  @Override
  public void close() throws IOException {
    for (Path file : filesIn(folder)) {
      Files.delete(file);
    }
    Files.delete(folder);
  }
}
