package dev.tutti.testing.junit;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

class LifecycleTest {
  private static final String LOG = "lifecycle.log";

  /** Appends each instance's calls to a file, which a system property names. */
  abstract static class Logging {
    static String prepared = "unprepared";
    final List<String> calls = new ArrayList<>();

    @BeforeAll
    static void prepare() {
      prepared = "prepared";
    }

    @BeforeEach
    void first() {
      calls.add(prepared);
    }

    @AfterEach
    void last() throws IOException {
      Files.writeString(Path.of(System.getProperty(LOG)), calls + "\n", CREATE, APPEND);
    }
  }

  abstract static class Contract {
    abstract List<String> calls();

    @TuttiTest(
        ranks = 2,
        transports = {"sim", "shm"})
    void inherited(@TempDir Path folder, Communicator comm) throws IOException {
      Files.writeString(folder.resolve("from" + comm.rank()), "hello from " + comm.rank());
      comm.barrier();
      calls().add(Files.readString(folder.resolve("from" + (1 - comm.rank()))));
    }
  }

  @Disabled("LifecycleTest runs these")
  static class Fixture extends Logging {
    @BeforeEach
    void outerBefore(Communicator comm) {
      calls.add("rank " + comm.rank());
    }

    @AfterEach
    void outerAfter(Communicator comm) {
      comm.barrier();
      calls.add("outer after");
    }

    @TuttiTest(
        ranks = 1,
        transports = {"sim", "shm"})
    void fails(Communicator comm) {
      assert comm.size() == 0;
    }

    @Nested
    class Inner extends Contract {
      @BeforeEach
      void innerBefore() {
        calls.add("inner before");
      }

      @AfterEach
      void innerAfter() {
        calls.add("inner after");
      }

      @Override
      List<String> calls() {
        return calls;
      }
    }
  }

  @Retention(RetentionPolicy.RUNTIME)
  @TuttiTest(ranks = 2)
  @interface OnTwoRanks {}

  @Disabled("LifecycleTest runs this")
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  static class PerClass extends Logging {
    @BeforeAll
    void once() {
      calls.add("once");
    }

    @OnTwoRanks
    void test(Communicator comm) {
      calls.add("rank " + comm.rank());
    }
  }

  private Path log;

  @BeforeEach
  void nameTheLog(@TempDir Path folder) {
    log = folder.resolve("a log");
    System.setProperty(LOG, log.toString());
  }

  @AfterEach
  void forgetTheLog() {
    System.clearProperty(LOG);
  }

  @Test
  void everyRankLivesThroughAnInheritedTestOfANestedClass() throws IOException {
    assertThat(Outcome.of(Fixture.Inner.class, "inherited"))
        .hasSize(2)
        .allSatisfy(outcome -> assertThat(outcome.thrown()).isNull());

    String zero = "[prepared, rank 0, inner before, hello from 1, inner after, outer after]";
    String one = "[prepared, rank 1, inner before, hello from 0, inner after, outer after]";
    assertThat(Files.readAllLines(log)).containsExactlyInAnyOrder(zero, one, zero, one);
  }

  @Test
  void anInstancePerClassIsStillOnePerRank() throws IOException {
    assertThat(Outcome.of(PerClass.class, "test").getFirst().thrown()).isNull();

    assertThat(Files.readAllLines(log))
        .containsExactlyInAnyOrder("[once, prepared, rank 0]", "[once, prepared, rank 1]");
  }

  @Test
  void aRankThatFailedCleansUpWithoutCommunicating() throws IOException {
    assertThat(Outcome.of(Fixture.class, "fails"))
        .hasSize(2)
        .allSatisfy(outcome -> assertThat(outcome.thrown()).isInstanceOf(AssertionError.class));

    assertThat(Files.readAllLines(log)).containsExactly("[prepared, rank 0]", "[prepared, rank 0]");
  }
}
