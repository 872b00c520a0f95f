package dev.tutti.testing.junit;

import static java.util.stream.Collectors.joining;

import dev.tutti.Communicator;
import dev.tutti.Tutti;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** The program of a test's rank process. Its argument is the {@link RunFolder}. */
final class TestRankMain {
  private static final long POLL_MILLIS = 100;

  private final RunFolder folder;
  private final int rank;

  private TestRankMain(RunFolder folder, int rank) {
    this.folder = folder;
    this.rank = rank;
  }

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    RunFolder folder = new RunFolder(Path.of(args[0]));
    Lifecycle lifecycle;
    try (DataInputStream in = folder.read(RunFolder.CALL)) {
      ChildJvm.adoptProperties(in);
      lifecycle = new Lifecycle(TestCall.read(in));
    }
    Tutti.run(comm -> new TestRankMain(folder, comm.rank()).run(lifecycle, comm));
    System.exit(0); // Threads that a test leaves running do not hold up JUnit either.
  }

  private void run(Lifecycle lifecycle, Communicator comm) throws IOException {
    Thread test = Thread.currentThread();
    Thread.ofPlatform().daemon().name("tutti-test-stack").start(() -> tellWhenAsked(test));
    folder.signal(RunFolder.STARTED + rank);
    try {
      lifecycle.run(comm, this::record);
      comm.close();
    } catch (Throwable failure) {
      record(failure);
      // Shorter than the stack trace that the launcher would print beside JUnit's.
      comm.abort(1, "its test threw " + failure.getClass().getName());
    }
  }

  private void record(Throwable failure) {
    Thread.interrupted(); // An interrupt would close the file.
    try {
      folder.write(
          RunFolder.FAILURE,
          out -> {
            out.writeInt(rank);
            ThrownData.of(failure).write(out);
          });
    } catch (IOException e) {
      System.err.printf("rank %d cannot record its failure (%s): %s%n", rank, e, failure);
    }
  }

  private void tellWhenAsked(Thread test) {
    try {
      while (!folder.has(RunFolder.TIME_IS_UP)) {
        Thread.sleep(POLL_MILLIS);
      }
      String stack =
          Arrays.stream(test.getStackTrace())
              .map(StackTraceElement::toString)
              .takeWhile(frame -> !frame.contains("DirectMethodHandleAccessor"))
              .filter(frame -> !frame.contains("java.lang.invoke."))
              .collect(joining("\n      at ", "\n      at ", ""));
      folder.write(RunFolder.STACK + rank, out -> LongText.writeText(out, stack));
    } catch (IOException | InterruptedException e) {
      System.err.printf("rank %d cannot say where it is: %s%n", rank, e);
    }
  }
}
