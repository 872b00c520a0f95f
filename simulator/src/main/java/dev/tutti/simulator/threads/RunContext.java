package dev.tutti.simulator.threads;

import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.log.EventLog;
import dev.tutti.simulator.outcome.Outcome;
import dev.tutti.simulator.outcome.SourceLines;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.simulator.setup.Setup;

/** What all parts of one run share. It holds nothing of the layers above. */
public record RunContext(
    Setup setup, Mode mode, Choices choices, EventLog log, Outcome outcome, Activity activity) {
  /** Where the program on this thread called the library, which only a traced run pays for. */
  public String sourceLineIfTraced() {
    return log.wantsDetails() ? SourceLines.ofCaller() : "";
  }
}
