package dev.tutti.simulator.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.log.Tracing;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.run.Simulation;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.simulator.setup.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a whole program finds when the checker runs it again and again. */
class CheckedProgramTest {
  private static final String SOURCE =
      """
      import dev.tutti.*;
      import java.time.*;
      import java.util.*;
      import java.util.concurrent.*;

      class Plain {
        enum Kind { A, B }
        static int count;
        static long start = 7;
        static final List<String> SEEN = new ArrayList<>();
        static final int[] CELLS = {1, 2};
        public static void main(String[] args) {
          assert count++ == 0 && start++ == 7 && SEEN.isEmpty() && CELLS[0]++ == 1;
          switch (Kind.A) { case A -> SEEN.add("a"); case B -> SEEN.add("b"); }
          Note.loader();
        }
      }
      class Late {
        static int size;
        static class Sized { static final int[] CELLS = new int[size]; }
        public static void main(String[] args) {
          size += 3;
          assert Sized.CELLS.length == 3;
          Note.loader();
        }
      }
      class Constants {
        enum Counter { ONE; int count; }
        public static void main(String[] args) { assert Counter.ONE.count++ == 0; Note.loader(); }
      }
      class Shared {
        interface Table { List<String> ROWS = new ArrayList<>(); }
        public static void main(String[] args) { assert Table.ROWS.add("") && Table.ROWS.size() == 1; Note.loader(); }
      }
      class Pooled {
        public static void main(String[] args) { CompletableFuture.runAsync(() -> {}).join(); Note.loader(); }
      }
      class Stored implements java.io.Serializable {
        static final int[] CELLS = {1};
        public static void main(String[] args) { Note.loader(); }
      }
      class Note {
        static void loader() { System.setProperty("checked.loader", "" + System.identityHashCode(Note.class)); }
      }
      class Sleeper {
        public static void main(String[] args) throws Exception {
          java.util.function.LongSupplier clock = System::nanoTime;
          long nanos = clock.getAsLong(), millis = System.currentTimeMillis();
          LocalDateTime local = LocalDateTime.now();
          Instant instant = Instant.now();
          Thread.sleep(3_600_000);
          Thread.sleep(Duration.ofHours(1));
          TimeUnit.HOURS.sleep(1);
          java.util.concurrent.locks.LockSupport.parkNanos(3_600_000_000_000L);
          while (System.nanoTime() - nanos < 4 * 3_600_000_000_000L + 9_000_000_000L) {}
          assert (System.currentTimeMillis() - millis) / 1000 == 4 * 3600 + 9;
          assert Duration.between(instant, Clock.systemUTC().instant()).toHours() == 4;
          assert new Date().getTime() / 60_000 == ZonedDateTime.now(ZoneOffset.UTC).toEpochSecond() / 60;
          assert new Date().getTime() - millis < 5 * 3_600_000;
          assert Duration.between(local, LocalDateTime.now()).toHours() == 4;
        }
      }
      class Worker extends Thread {
        public void run() {
          try { sleep(30); } catch (InterruptedException e) { return; }
          Tutti.run(comm -> comm.receive(1 - comm.rank(), 0));
        }
        public static void main(String[] args) {
          Runnable work = () -> new Worker().run();
          switch (args[0]) {
            case "subclass" -> new Worker().start();
            case "new" -> List.of(new Thread(work)).forEach(Thread::start);
            case "factory" -> ((ThreadFactory) Thread::new).newThread(work).start();
            case "builder" -> Thread.ofPlatform().start(work);
            case "pool" -> { var pool = Executors.newSingleThreadExecutor(); pool.submit(work); pool.shutdown(); }
            default -> Thread.ofPlatform().daemon().start(() -> { try { sleep(300); } catch (InterruptedException e) {} });
          }
        }
      }
      """;

  @TempDir static Path classes;

  @BeforeAll
  static void compile() throws IOException {
    Path source = Files.writeString(classes.resolve("Programs.java"), SOURCE);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-cp",
                    System.getProperty("java.class.path"),
                    source.toString()))
        .isZero();
  }

  @AfterAll
  static void forget() {
    System.clearProperty("checked.loader");
  }

  @ParameterizedTest
  @CsvSource({"Plain, 1", "Late, 3", "Constants, 3", "Shared, 3", "Pooled, 3", "Stored, 3"})
  void staticFieldsAreFreshWhetherOrNotTheClassesAre(String main, int loadings) {
    MainProgram program = new MainProgram(classes.toString(), main, List.of(), true);
    Set<String> loaded = new HashSet<>();
    for (int run = 0; run < 3; run++) {
      assertThat(run(2, program)).isEmpty();
      loaded.add(System.getProperty("checked.loader"));
    }
    assertThat(loaded).hasSize(loadings);
  }

  @Test
  void hoursOfSleepAreVirtual() {
    assertThat(run(2, new MainProgram(classes.toString(), "Sleeper", List.of(), true))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "subclass, true",
    "new, true",
    "factory, true",
    "builder, true",
    "pool, true",
    "daemon, false"
  })
  void aRankLivesAsLongAsItsThreadsThatAreNoDaemons(String how, boolean deadlocks) {
    Optional<String> problem =
        run(2, new MainProgram(classes.toString(), "Worker", List.of(how), false));
    assertThat(problem.orElse("").startsWith("deadlock")).isEqualTo(deadlocks);
  }

  private static Optional<String> run(int ranks, MainProgram program) {
    return new Simulation(new Setup(ranks), Mode.CHECKED, Choices.PLAIN, Tracing.OFF, program)
        .run()
        .outcome
        .problem()
        .map(Problem::description);
  }
}
