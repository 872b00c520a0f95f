package dev.tutti.bench.toolkit;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Tutti;
import dev.tutti.bench.report.Ratio;
import dev.tutti.bench.report.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Measures one part of the toolkit: {@code tasks}, {@code sort} or {@code files FOLDER}. */
public final class ToolkitSpeed {
  private static final int PAIRS = 7;

  interface Work {
    void run() throws Exception;
  }

  private ToolkitSpeed() {}

  public static void main(String[] args) {
    Tutti.run(comm -> {
      Table table =
          new Table(List.of("Work", "Tutti, s", "Peer, s", "Ratio", "Range", "First ratio"));
      switch (args[0]) {
        case "tasks" -> TaskSpeed.measure(comm, table);
        case "sort" -> SortSpeed.measure(comm, table);
        default -> FileSpeed.measure(comm, table, Path.of(args[1]));
      }
      comm.printOnce(table.toString());
    });
  }

  /** Alternates the work of all ranks with that of rank 0 alone. No run is left out. */
  static List<String> alternate(Communicator comm, String name, Work ours, Work peer)
      throws Exception {
    List<Double> ourTimes = new ArrayList<>();
    List<Double> peerTimes = new ArrayList<>();
    for (int pair = 0; pair < PAIRS; pair++) {
      ourTimes.add(seconds(comm, ours));
      peerTimes.add(seconds(comm, comm.isRoot() ? peer : () -> {}));
    }
    Ratio ratio = Ratio.paired(ourTimes, peerTimes);
    return List.of(
        name,
        Ratio.format(Ratio.median(ourTimes)),
        Ratio.format(Ratio.median(peerTimes)),
        String.format(Locale.ROOT, "%.3f", ratio.value()),
        ratio.range(),
        Ratio.format(ourTimes.getFirst() / peerTimes.getFirst()));
  }

  private static double seconds(Communicator comm, Work work) throws Exception {
    comm.barrier();
    long start = System.nanoTime();
    work.run();
    return comm.allreduce((System.nanoTime() - start) / 1e9, Op.MAX);
  }
}
