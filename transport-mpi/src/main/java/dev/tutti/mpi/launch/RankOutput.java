package dev.tutti.mpi.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tutti.mpi.site.Programs;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileLock;
import java.nio.channels.FileLockInterruptionException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Keeps a rank's lines whole. MPI launchers forward whatever bytes they happen to read, so a rank
 * writes only whole lines, and where it can it writes them past the launcher, into the pipes that
 * {@code tutti run} reads.
 */
final class RankOutput {
  private RankOutput() {}

  static void install(RankOrders orders, String label) {
    byte[] prefix = label.getBytes(UTF_8);
    Optional<ProcessHandle> launcher = launcherOnThisHost(orders);
    WholeLines out = new WholeLines(sink(orders, launcher, 1, FileDescriptor.out), prefix);
    WholeLines err = new WholeLines(sink(orders, launcher, 2, FileDescriptor.err), prefix);
    System.setOut(new PrintStream(out, false, System.out.charset()));
    System.setErr(new PrintStream(err, false, System.err.charset()));
    Runtime.getRuntime().addShutdownHook(new Thread(out::endLine));
    Runtime.getRuntime().addShutdownHook(new Thread(err::endLine));
  }

  private static Optional<ProcessHandle> launcherOnThisHost(RankOrders orders) {
    return Programs.ancestors()
        .filter(process -> orders.areFromThisHost())
        .filter(process -> process.parent().filter(p -> p.pid() == orders.pid()).isPresent())
        .findFirst();
  }

  private static WholeLines.Sink sink(
      RankOrders orders, Optional<ProcessHandle> launcher, int number, FileDescriptor own) {
    if (launcher.isPresent()) {
      try {
        return sharedPipe(
            new FileOutputStream("/proc/%d/fd/%d".formatted(launcher.get().pid(), number), true),
            new RandomAccessFile(Path.of(orders.directory(), "output." + number).toFile(), "rw"));
      } catch (IOException notLinux) {
        // The launcher forwards the output, as it does from other hosts.
      }
    }
    return new FileOutputStream(own)::write;
  }

  /** A pipe takes only short writes whole, so ranks take turns. */
  private static WholeLines.Sink sharedPipe(OutputStream pipe, RandomAccessFile turn) {
    return lines -> {
      // An interrupt would close the channel.
      boolean interrupted = Thread.interrupted();
      try (FileLock _ = turn.getChannel().lock()) {
        pipe.write(lines);
      } catch (ClosedChannelException | FileLockInterruptionException e) {
        pipe.write(lines);
      } finally {
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    };
  }
}
