package dev.tutti.examples;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.examples.SortProblem.Probe;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The integer sort (IS) of the NAS Parallel Benchmarks: {@code tutti example -n 4 is --class W}.
 *
 * <p>Each rank generates a share of the keys. Ten times over, two keys change, {@code KeyRanking}
 * finds the order of every key, and the orders of five are compared with NASA's answers. After the
 * clock stops, the keys are put in that order, and the whole sequence is checked.
 */
public final class IntegerSort {
  private static final int ROUNDS = 10;

  record Result(boolean verified, long digest, double seconds) {}

  private IntegerSort() {}

  /** Runs class S, or the class that follows {@code --class}. */
  public static void main(String[] args) {
    // Every rank runs this body, each with its own view of the communicator.
    Tutti.run(comm -> {
      Optional<SortProblem> problem = problemFrom(List.of(args));
      if (problem.isPresent()) {
        report(comm, problem.get(), run(comm, problem.get()));
      } else {
        comm.abort(2, "is takes [--class S|W|A|B], not '" + String.join(" ", args) + "'");
      }
    });
  }

  static Result run(Communicator comm, SortProblem problem) {
    KeyShare share = new KeyShare(problem, comm.rank(), comm.size());
    KeyRanking ranking = new KeyRanking(comm, share.keys(), problem.keyBound());

    comm.barrier(); // So that the clock starts when all ranks are ready.
    double start = comm.time();
    boolean verified = true;
    for (int round = 1; round <= ROUNDS; round++) {
      share.set(round, round);
      share.set(round + ROUNDS, problem.keyBound() - round);
      ranking.update();
      verified &= hasPublishedOrders(comm, problem.probes(), round, share, ranking);
    }
    double seconds = comm.allreduce(comm.time() - start, Op.MAX); // The slowest rank's time.

    SortedKeys sorted = new SortedKeys(comm, ranking.sorted());
    verified &= sorted.isAscending();
    verified &= sorted.length() == problem.keyCount();
    return new Result(verified, sorted.digest(), seconds);
  }

  private static boolean hasPublishedOrders(
      Communicator comm, List<Probe> probes, int round, KeyShare share, KeyRanking ranking) {
    int[] keys = new int[probes.size()];
    int[] published = new int[probes.size()];
    for (int i = 0; i < probes.size(); i++) {
      keys[i] = share.getOrZero(probes.get(i).index());
      published[i] = probes.get(i).orderIn(round);
    }
    // One rank holds each probed key and the others give 0, so the sum tells it to all.
    comm.allreduce(Span.of(keys), Op.SUM);
    return Arrays.equals(ranking.ordersOf(keys), published);
  }

  private static void report(Communicator comm, SortProblem problem, Result result) {
    String transport = comm.transport().name();
    String clock = transport.equals("sim") ? " (virtual)" : "";
    comm.printOnce(
        "NAS integer sort, class %s: %d keys".formatted(problem.name(), problem.keyCount()));
    comm.printOnce("ranks:    %d on %s".formatted(comm.size(), transport));
    comm.printOnce("verified: " + (result.verified() ? "yes" : "no"));
    comm.printOnce("digest:   %016x".formatted(result.digest()));
    comm.printOnce(String.format(Locale.ROOT, "time:     %.3f s%s", result.seconds(), clock));
    if (!result.verified() && comm.isRoot()) {
      comm.abort(1, "the sorted keys differ from the published values");
    }
  }

  private static Optional<SortProblem> problemFrom(List<String> args) {
    String given = args.isEmpty() ? "--class=S" : String.join("=", args);
    return SortProblem.ALL.stream()
        .filter(problem -> given.equalsIgnoreCase("--class=" + problem.name()))
        .findFirst();
  }
}
