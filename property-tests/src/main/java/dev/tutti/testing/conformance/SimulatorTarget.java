package dev.tutti.testing.conformance;

import dev.tutti.Communicator;
import dev.tutti.simulator.Network;
import dev.tutti.simulator.RankFunction;
import dev.tutti.simulator.SimulationFailure;
import dev.tutti.simulator.Simulator;
import dev.tutti.testing.program.Program;
import dev.tutti.testing.program.Script;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Needs no time limit, since the simulator sees a deadlock at once. */
record SimulatorTarget(Script.Runner runner) implements Target {
  /** Puts a wrapper round each rank's communicator. */
  SimulatorTarget(UnaryOperator<Communicator> wrapper) {
    this(Script.Runner.wrapping(wrapper));
  }

  @Override
  public RunResult run(Program program, Duration limit) {
    // Seed 0 is the strictest schedule, and deserves more than one program.
    long schedule = program.seed() % 4 == 0 ? 0 : program.seed();
    Simulator simulator = Simulator.of(program.ranks()).seed(schedule);
    // A third of the programs run on hosts of a few ranks each.
    if (program.seed() % 3 == 1) {
      int ranksPerHost = 2 + Math.floorMod(program.seed() / 3, 3);
      simulator = simulator.network(Network.parse("ranksPerHost=" + ranksPerHost));
    }
    for (Map.Entry<String, String> setting : program.settings().entrySet()) {
      simulator = simulator.setting(setting.getKey(), setting.getValue());
    }
    Script script = new Script(program);
    RankFunction<List<String>> body = comm -> runner.run(script, comm);
    try {
      return RunResult.of(simulator.run(body).stream().flatMap(List::stream).toList());
    } catch (SimulationFailure failure) {
      if (failure.kind() == SimulationFailure.Kind.INTERRUPTED) {
        throw failure;
      }
      return new RunResult(RunResult.Kind.CRASHED, String.valueOf(failure.getMessage()));
    }
  }
}
