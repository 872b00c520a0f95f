package dev.tutti.cli;

import dev.tutti.cli.options.JournalFolder;
import dev.tutti.cli.timeline.Timeline;
import dev.tutti.launcher.LaunchException;
import dev.tutti.simulator.trace.Trace;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "trace",
    description = "Draws a recorded job as a timeline.",
    customSynopsis = "tutti trace DIR -o FILE",
    preprocessor = JournalFolder.FirstWord.class)
final class TraceCommand implements Callable<Integer> {
  @Spec private CommandSpec command = CommandSpec.create();

  @Mixin private JournalFolder folder = new JournalFolder();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "A web page, or a trace for Perfetto if FILE ends in .json.")
  private Path output = Path.of("");

  /** What is whole of a damaged journal is drawn too, but the status is then 2. */
  @Override
  public Integer call() {
    PrintWriter err = command.commandLine().getErr();
    if (output.toString().endsWith(".journal")) {
      throw new LaunchException("-o: '" + output + "' could overwrite a journal's file");
    }
    Timeline timeline = Timeline.of(folder.open(err));
    Trace trace = timeline.trace();
    try {
      trace.write(output);
    } catch (IOException e) {
      throw new LaunchException("-o: cannot write '" + output + "': " + e, e);
    }
    if (trace.isTruncated()) {
      err.printf(
          "tutti: the trace has only the first %d calls and messages of each rank, which is its limit%n",
          timeline.mostPerRank());
    }
    timeline.problems().forEach(problem -> err.println("tutti: " + problem));
    return timeline.isDamaged() ? LaunchException.STATUS : 0;
  }
}
