package dev.tutti.cli.sim;

import dev.tutti.launcher.Command;
import dev.tutti.launcher.Job;
import dev.tutti.launcher.Launch;
import dev.tutti.launcher.TransportLauncher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Launches transport {@code sim}: one JVM that simulates all ranks. */
public final class SimLauncher implements TransportLauncher {
  public static final String NAME = "sim";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Launch prepare(Job job) {
    return new OneJvm();
  }

  private static final class OneJvm implements Launch {
    @Override
    public List<Command> commands(Job job) {
      // The program's class path is an argument, because each rank loads it afresh.
      List<String> arguments =
          new ArrayList<>(List.of(Integer.toString(job.ranks()), job.classPath(), job.mainClass()));
      arguments.addAll(job.spec().arguments());
      List<String> options = new ArrayList<>(List.of("-Dtutti.label=" + job.spec().labelled()));
      job.spec().debugger().ifPresent(debugger -> options.add(debugger.jvmOption()));
      return List.of(
          Command.ofAllRanks(
              job.javaCommand(options, "", SimMain.class.getName(), arguments), Duration.ZERO));
    }
  }
}
