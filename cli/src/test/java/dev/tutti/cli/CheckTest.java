package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.connect.AttachingConnector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code tutti check}, and the options of {@code sim}, as users run them. */
@Tag("extended")
class CheckTest {
  // The default time limit could end a search on a busy machine before it has found the bug.
  private static final String PATIENT = "--seconds=100";
  private static final String RACE = "src/test/resources/programs/Race.java";
  private static final String DEADLOCK = "../examples/Deadlock.java";
  private static final Pattern LISTENING = Pattern.compile("at address: (\\d+)\\R");

  @TempDir Path jobs;
  @TempDir Path scratch;

  @Test
  void aDeadlockIsFoundAndDrawn() throws Exception {
    Path page = scratch.resolve("a page.html");
    try (CommandProcess tutti =
        tutti("check", PATIENT, "-n", "4", "--trace", page.toString(), DEADLOCK)) {
      // A reader such as head ends the job after the first line.
      tutti.await("Found: deadlock");
      assertThat(page).content().contains("</html>");
      assertThat(tutti.status()).as(tutti.err()).isEqualTo(1);
      assertThat(tutti.out()).contains("Found: deadlock", "Deadlock.java:14");
      assertThat(page).content().startsWith("<!DOCTYPE html>").contains("Deadlock.java:14");
    }
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs /dev/full")
  void aTraceThatCannotBeWrittenDoesNotHideTheVerdict() throws Exception {
    Path page = Files.createSymbolicLink(scratch.resolve("page.html"), Path.of("/dev/full"));
    try (CommandProcess tutti =
        tutti("check", PATIENT, "-n", "2", "--trace", page.toString(), DEADLOCK)) {
      assertThat(tutti.status()).isEqualTo(2);
      assertThat(tutti.out()).contains("Found: deadlock");
      assertThat(tutti.err()).contains("cannot write the trace");
    }
  }

  @Test
  void aCorrectProgramPassesWithoutItsOutput() throws Exception {
    try (CommandProcess tutti = tutti("check", PATIENT, "-n", "3", "--exhaustive", RACE)) {
      assertThat(tutti.status()).as(tutti.out() + tutti.err()).isZero();
      assertThat(tutti.out()).startsWith("No bug").doesNotContain("first came", "--replay");
    }
  }

  @Test
  void outputThatDependsOnTheScheduleIsReportedOnRequest() throws Exception {
    try (CommandProcess tutti = tutti("check", PATIENT, "-n", "3", "--compare", RACE)) {
      assertThat(tutti.status()).as(tutti.err()).isEqualTo(1);
      assertThat(tutti.out()).contains("Found: results differ");
    }
  }

  @Test
  void thePrintedOptionReplaysARaceUnderADebugger() throws Exception {
    String token;
    try (CommandProcess tutti = tutti("check", PATIENT, "-n", "3", RACE, "strict")) {
      assertThat(tutti.status()).as(tutti.err()).isEqualTo(1);
      Matcher option = Pattern.compile("--replay (\\S+)").matcher(tutti.out());
      assertThat(option.find()).as(tutti.out()).isTrue();
      token = option.group(1);
      assertThat(tutti.out()).containsOnlyOnce(token);
    }
    String agent = "-J-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0";
    try (CommandProcess tutti =
        tutti("check", "-n", "3", "-J-Xmx256m", agent, "--replay", token, RACE, "strict")) {
      attachAndResume(debuggerPort(tutti));
      assertThat(tutti.status()).as(tutti.err()).isEqualTo(1);
      assertThat(tutti.out()).contains("first came 2", "out of order", "Replayed 1 schedule");
    }
  }

  @Test
  void aDamagedTokenGetsOneLineAndLeavesNoTrace() throws Exception {
    Path page = scratch.resolve("page.html");
    try (CommandProcess tutti =
        tutti("check", "-n", "3", "--replay", "t1-n3-?", "--trace", page.toString(), RACE)) {
      assertThat(tutti.status()).isEqualTo(2);
      assertThat(tutti.err()).startsWith("tutti: ").hasLineCount(1).contains("damaged");
      assertThat(page).doesNotExist();
    }
  }

  @Test
  void aRunIsPredictedAndExported() throws Exception {
    Path json = scratch.resolve("run.json");
    try (CommandProcess tutti =
        tutti("run", "-n3", "-tsim", "--network", "latency=1s", "--trace=" + json, RACE)) {
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.err()).containsPattern("predicted run time: [1-9]\\.\\d+ s");
      assertThat(json).content().contains("\"traceEvents\"", "Race.java:9");
    }
  }

  private static String debuggerPort(CommandProcess tutti) throws Exception {
    while (true) {
      Matcher listening = LISTENING.matcher(tutti.out());
      if (listening.find()) {
        return listening.group(1);
      }
      assertThat(tutti.process.isAlive()).as(tutti.err()).isTrue();
      Thread.sleep(20);
    }
  }

  private static void attachAndResume(String port) throws Exception {
    AttachingConnector connector =
        Bootstrap.virtualMachineManager().attachingConnectors().stream()
            .filter(each -> each.name().equals("com.sun.jdi.SocketAttach"))
            .findFirst()
            .orElseThrow();
    var arguments = connector.defaultArguments();
    arguments.get("hostname").setValue("127.0.0.1");
    arguments.get("port").setValue(port);
    var machine = connector.attach(arguments);
    var _ = machine.eventQueue().remove(); // Its start, at which it is suspended.
    machine.resume();
  }

  private CommandProcess tutti(String... arguments) throws IOException {
    return new CommandProcess(new ProcessBuilder(CommandProcess.tutti(jobs, arguments)), scratch);
  }
}
