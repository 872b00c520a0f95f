package dev.tutti.diagnostics;

import dev.tutti.diagnostics.profile.Profiler;
import dev.tutti.diagnostics.recording.Recorder;
import dev.tutti.diagnostics.timeout.CallWatch;
import dev.tutti.engine.call.Backend;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.call.CallWatcher;
import dev.tutti.engine.call.Instrument;
import dev.tutti.engine.spi.Observer;
import dev.tutti.launcher.LaunchedRank;
import dev.tutti.launcher.RankWatch;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives a rank the journal, the profile and the timeout report that were asked for. */
public final class Diagnostics implements Instrument {
  private static final String JOURNAL = "tutti.job.journal";
  private static final String JOURNAL_ID = "tutti.job.journalId";

  private @Nullable Recorder recorder;

  /** For {@link java.util.ServiceLoader}. */
  public Diagnostics() {}

  /** The JVM options that have a job's ranks record into a new journal. */
  public static List<String> recordingOptions(Path folder, long journalId) {
    return List.of(
        "-D" + JOURNAL + "=" + folder.toAbsolutePath(), "-D" + JOURNAL_ID + "=" + journalId);
  }

  @Override
  public List<Observer> observers() {
    if (!RankWatch.isOn()) {
      return List.of();
    }
    CallWatch watch = new CallWatch();
    RankWatch.follow(watch::whereabouts);
    return List.of(watch);
  }

  @Override
  public Optional<CallWatcher> watcher(CallGuard guard, int ranks) {
    return Profiler.ifWanted(guard, ranks);
  }

  @Override
  public synchronized Backend intercept(Backend world) {
    String folder = System.getProperty(JOURNAL);
    if (folder == null) {
      return world;
    }
    if (recorder == null) {
      recorder = new Recorder(Path.of(folder), Long.getLong(JOURNAL_ID, 0), world);
      Runnable lastWrite = recorder::writeCountedPolls;
      Runtime.getRuntime().addShutdownHook(new Thread(lastWrite));
      LaunchedRank.ofThisProcess().ifPresent(rank -> rank.beforeHalt(lastWrite));
    }
    return recorder.open(world);
  }
}
