package dev.tutti.launcher.process;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tutti.launcher.Command;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The processes of a job, and all that they have been seen to start. */
public final class ProcessTree {
  private static final Duration TIME_TO_DIE = Duration.ofSeconds(5);

  public record Child(Command command, Process process) {}

  private final List<Child> children = new ArrayList<>();
  private final List<Process> guards = new ArrayList<>();
  private final Set<ProcessHandle> descendants = new HashSet<>();

  public Child start(Command command, Redirect input) throws IOException {
    Child child =
        new Child(command, new ProcessBuilder(command.line()).redirectInput(input).start());
    children.add(child);
    return child;
  }

  /** Has the child ended even if this process is killed. */
  public void guard(Child child, String signal) {
    Kill.ifLauncherDies(child.process().toHandle(), signal).ifPresent(guards::add);
  }

  public List<Child> children() {
    return children;
  }

  /** Notes the descendants, which cannot be traced once their parent has been killed. */
  public void trackDescendants() {
    descendants.removeIf(process -> !process.isAlive());
    List<Process> living = children.stream().map(Child::process).filter(Process::isAlive).toList();
    // Each query reads the whole process table, so first ask once whether there are any.
    if (!living.isEmpty()
        && ProcessHandle.current().descendants().count()
            > living.size() + guards.stream().filter(Process::isAlive).count()) {
      living.forEach(process -> process.descendants().forEach(descendants::add));
    }
  }

  public void signal(String signal) {
    trackDescendants();
    children.forEach(child -> send(child.process().toHandle(), signal));
  }

  /** A script, such as Intel's mpirun, would die of the signal, so what it runs gets it instead. */
  private static void send(ProcessHandle process, String signal) {
    boolean isShell =
        process.info().command().filter(c -> c.matches(".*/(ba|da|k|z)?sh")).isPresent();
    List<ProcessHandle> commands = isShell ? process.children().toList() : List.of();
    if (commands.isEmpty()) {
      Kill.now(process, signal);
    }
    commands.forEach(command -> send(command, signal));
  }

  /** Ends every process, and waits until the children are gone. */
  public void end(String stopSignal) {
    trackDescendants();
    // Signals go through the handles, because Process.destroy discards output that is still unread.
    for (Child child : children) {
      if (child.command().grace().isPositive()) {
        send(child.process().toHandle(), stopSignal);
        awaitExit(child.process(), child.command().grace());
      }
      child.process().toHandle().destroyForcibly();
    }
    descendants.forEach(ProcessHandle::destroyForcibly);
    guards.forEach(guard -> guard.toHandle().destroyForcibly());
    children.forEach(child -> awaitExit(child.process(), TIME_TO_DIE));
    guards.forEach(guard -> awaitExit(guard, TIME_TO_DIE));
  }

  /** Waits even if interrupted, and then leaves the thread interrupted. */
  public static void awaitExit(Process process, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    boolean interrupted = false;
    while (process.isAlive() && deadline - System.nanoTime() > 0) {
      try {
        process.waitFor(deadline - System.nanoTime(), NANOSECONDS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
