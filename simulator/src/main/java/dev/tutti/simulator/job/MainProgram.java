package dev.tutti.simulator.job;

import dev.tutti.simulator.run.Rank;
import dev.tutti.simulator.run.Simulation;
import dev.tutti.spi.MainMethod;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs a main method as a rank's process would: with fresh static fields, until its threads end.
 */
public final class MainProgram implements Simulation.Program {
  private static final Duration LOOK_INTERVAL = Duration.ofMillis(20);

  private record Loaded(ProgramClasses.RankLoader loader, MainMethod main) {}

  private final ProgramClasses classes;
  private final String mainClass;
  private final List<String> arguments;
  private final boolean isChecked;

  /** By rank, the classes of its last run, if nothing of that run can still be using them. */
  private final Map<Integer, Loaded> used = new ConcurrentHashMap<>();

  public MainProgram(
      String classPath, String mainClass, List<String> arguments, boolean isChecked) {
    this.classes = new ProgramClasses(classPath, isChecked);
    this.mainClass = mainClass;
    this.arguments = arguments;
    this.isChecked = isChecked;
  }

  @Override
  public void run(Rank rank) throws Throwable {
    Loaded loaded = used.remove(rank.number);
    if (loaded == null || !loaded.loader.reset()) {
      ProgramClasses.RankLoader loader = classes.newLoader();
      if (isChecked) {
        loader.setDefaultAssertionStatus(true);
      }
      loaded = new Loaded(loader, MainMethod.of(mainClass, loader));
    }
    Thread.currentThread().setContextClassLoader(loaded.loader);
    try {
      loaded.main.invoke(arguments);
      if (rank.hasMadeThread()) {
        awaitThreads(rank, loaded.loader);
      }
    } finally {
      if (isChecked && !rank.hasMadeThread()) {
        used.put(rank.number, loaded);
      }
    }
  }

  /** A thread inherits its maker's class loader, which tells whose it is. */
  private static void awaitThreads(Rank rank, ClassLoader loader) throws InterruptedException {
    Optional<Thread> next;
    do {
      next =
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> !thread.isDaemon() && loader.equals(thread.getContextClassLoader()))
              .findAny();
      Thread.interrupted(); // The program may have left its flag set.
      while (next.isPresent() && !next.get().join(LOOK_INTERVAL)) {
        if (rank.isEnding()) {
          return;
        }
      }
    } while (next.isPresent());
  }
}
