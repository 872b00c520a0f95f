package dev.tutti.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs a JVM of its own: private statics, and exits. */
class ProcessTest {
  private static final String PROGRAM =
      """
      import dev.tutti.*;

      public class Program {
        static int counter;

        public static void main(String[] args) {
          Tutti.run(comm -> {
            counter += comm.rank() + 1;
            System.out.print("counter ");
            comm.barrier();
            System.out.println(counter);
            if (comm.rank() == 1) {
              switch (args[0]) {
                case "exit" -> System.exit(0);
                case "assert" -> { assert counter == 0 : "counter " + counter; }
                case "halt" -> Runtime.getRuntime().halt(0);
                case "reference" -> ((java.util.function.IntConsumer) System::exit).accept(0);
                case "thread" -> {
                  Thread worker = new Thread(() -> { throw new IllegalStateException("unseen"); });
                  worker.start();
                  worker.join();
                }
                default -> {}
              }
            }
          });
          System.exit(args[0].equals("late") ? 3 : 0);
        }
      }
      """;

  @TempDir private Path folder;

  private record Outcome(int status, String output) {}

  @Test
  void eachRankHasItsOwnStaticsAndMayExitWhenItHasFinished() throws Exception {
    Outcome outcome = runProgram("none");
    assertThat(outcome.output().lines())
        .containsExactlyInAnyOrder("counter 1", "counter 2", "counter 3");
    assertThat(outcome.status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "exit, rank 1 exited with status 0 before it had closed",
    "halt, rank 1 exited with status 0 before it had closed",
    "reference, rank 1 exited with status 0 before it had closed",
    "late, exited with status 3"
  })
  void anExitNeverPassesForSuccess(String how, String report) throws Exception {
    Outcome outcome = runProgram(how);
    assertThat(outcome.output()).contains(report);
    assertThat(outcome.status()).isEqualTo(1);
  }

  @Test
  void checkingSwitchesAssertionsOn() throws Exception {
    Outcome outcome = runProgram("assert", "-Dtutti.check=true");
    assertThat(outcome.output()).contains("rank 1 failed: java.lang.AssertionError: counter 2");
    assertThat(outcome.status()).isEqualTo(1);
  }

  @Test
  void anExceptionOnAnotherThreadFailsACheck() throws Exception {
    Outcome outcome = runProgram("thread", "-Dtutti.check=true");
    assertThat(outcome.output()).contains("rank 1 failed: java.lang.IllegalStateException: unseen");
    assertThat(outcome.status()).isEqualTo(1);
  }

  @Test
  void anExitUnderSimulatorRunFailsTheJvm() throws Exception {
    Outcome outcome = java(ExitsInARank.class.getName());
    assertThat(outcome.output()).contains("rank 0 called System.exit");
    assertThat(outcome.status()).isEqualTo(1);
  }

  static final class ExitsInARank {
    private ExitsInARank() {}

    public static void main(String[] args) {
      Simulator.run(
          1,
          _ -> {
            System.exit(0);
          });
    }
  }

  private Outcome runProgram(String argument, String... jvmOptions) throws Exception {
    Path source = Files.writeString(folder.resolve("Program.java"), PROGRAM);
    int compiled =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-cp", System.getProperty("java.class.path"), source.toString());
    assertThat(compiled).isZero();
    return java(
        Stream.concat(
                Stream.of(jvmOptions),
                Stream.of(
                    SimulatedJob.class.getName(), "3", folder.toString(), "Program", argument))
            .toArray(String[]::new));
  }

  private Outcome java(String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path")));
    command.addAll(List.of(arguments));
    Path output = folder.resolve("output");
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(60, TimeUnit.SECONDS)).as("ended in time").isTrue();
      return new Outcome(process.exitValue(), Files.readString(output));
    } finally {
      process.destroyForcibly();
    }
  }
}
