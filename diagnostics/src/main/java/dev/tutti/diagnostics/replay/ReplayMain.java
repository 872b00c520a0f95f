package dev.tutti.diagnostics.replay;

import dev.tutti.diagnostics.journal.Journal;
import dev.tutti.engine.spi.Failure;
import dev.tutti.spi.MainMethod;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The main class of a replay. Its arguments are the journal, the rank, whether other data may be
 * sent, and the real main class.
 */
final class ReplayMain {
  private ReplayMain() {}

  public static void main(String[] args) {
    int rank = Integer.parseInt(args[1]);
    Journal journal = Journal.open(Path.of(args[0]));
    Replayer replayer =
        new Replayer(
            journal,
            journal.rank(rank).orElseThrow(),
            Boolean.parseBoolean(args[2]),
            ReplayMain::report);
    ReplayProvider.answerFrom(replayer);
    if (rank != 0) {
      System.setIn(InputStream.nullInputStream());
    }
    // The program may end with System.exit, or on another thread.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> conclude(replayer, rank)));
    try {
      MainMethod.of(args[3], ClassLoader.getSystemClassLoader())
          .invoke(List.of(args).subList(4, args.length));
    } catch (Throwable cause) {
      ReplayStop stop = replayer.failed(cause);
      replayer
          .thrownAfterStop()
          .ifPresent(
              own -> System.err.println(Printable.lines(Failure.thrown(rank, own).report())));
      halt(stop);
    }
  }

  /**
   * A recorded rank that failed or was killed ran no more code, so neither does its replay. After a
   * difference the stack unwinds, as the call may be a close that an exception has caused.
   */
  private static void report(ReplayStop stop) {
    System.out.flush();
    System.err.println(stop.getMessage());
    if (stop.reason() != ReplayStop.Reason.DIFFERS) {
      halt(stop);
    }
  }

  private static void conclude(Replayer replayer, int rank) {
    // Ctrl-C is no difference.
    boolean isSignalled =
        Thread.getAllStackTraces().values().stream()
            .flatMap(stack -> List.of(stack).stream())
            .anyMatch(frame -> frame.getClassName().startsWith("java.lang.Terminator"));
    if (isSignalled) {
      return;
    }
    Optional<ReplayStop> stop = replayer.finish();
    stop.ifPresent(ReplayMain::halt);
    System.out.flush();
    System.err.printf(
        "replay: all %d calls of rank %d matched the journal%s%n",
        replayer.callCount(),
        rank,
        replayer.otherData().map(text -> ", except that " + text).orElse(""));
  }

  private static void halt(ReplayStop stop) {
    System.out.flush();
    System.err.flush();
    Runtime.getRuntime().halt(stop.status());
  }
}
