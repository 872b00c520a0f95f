package dev.tutti.launcher;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A transport that carries nothing. Its options switch on each thing that a real one may do. */
public final class PlainTransport implements TransportLauncher {
  @Override
  public String name() {
    return "plain";
  }

  @Override
  public Launch prepare(Job job) {
    Map<String, String> options = job.spec().transportOptions();
    return new Launch() {
      @Override
      public List<String> jvmOptions() {
        return List.of("-XX:TieredStopAtLevel=1", "-Dcolour=the transport's");
      }

      @Override
      public List<Command> commands(Job job) {
        if (!options.containsKey("oneProcess")) {
          return Launch.super.commands(job);
        }
        List<String> line =
            job.javaCommand(jvmOptions(), job.classPath(), job.mainClass(), job.spec().arguments());
        return List.of(Command.ofAllRanks(line, Duration.ofSeconds(30)));
      }

      @Override
      public Optional<String> exited(int rank, int status) {
        return Optional.ofNullable(options.get("objection")).map(text -> "rank " + rank + text);
      }
    };
  }
}
