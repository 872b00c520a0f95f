package dev.tutti.cli.calibrate;

import static dev.tutti.cli.calibrate.Workload.Kind.ALLREDUCE;
import static dev.tutti.cli.calibrate.Workload.Kind.ALLTOALL;
import static dev.tutti.cli.calibrate.Workload.Kind.BARRIER;
import static dev.tutti.cli.calibrate.Workload.Kind.BROADCAST;
import static dev.tutti.cli.calibrate.Workload.Kind.EXCHANGE;
import static dev.tutti.cli.calibrate.Workload.Kind.FLOOD;
import static dev.tutti.cli.calibrate.Workload.Kind.PARTICLES;
import static dev.tutti.cli.calibrate.Workload.Kind.PINGPONG;
import static dev.tutti.cli.calibrate.Workload.Kind.SOLVER;
import static dev.tutti.cli.calibrate.Workload.Kind.STREAM;

import java.util.ArrayList;
import java.util.List;

/** A workload, and the ranks that it runs on. */
record Trial(Ranks ranks, Workload workload) {
  /** Rank 0 by itself, with a rank of its host or with one of another, or all ranks. */
  enum Ranks {
    ONE,
    LOCAL_PAIR,
    REMOTE_PAIR,
    TWO_HOSTS,
    ALL
  }

  static final int SHORT_BYTES = 16;
  static final int LONG_BYTES = 512 << 10;

  Trial(Ranks ranks, Workload.Kind kind, int bytes) {
    this(ranks, new Workload(kind, bytes));
  }

  /** Those that the costs are fitted to. */
  static List<Trial> forFit() {
    List<Trial> trials = new ArrayList<>();
    trials.add(new Trial(Ranks.ONE, ALLREDUCE, LONG_BYTES));
    for (Ranks pair : List.of(Ranks.LOCAL_PAIR, Ranks.REMOTE_PAIR)) {
      trials.add(new Trial(pair, STREAM, SHORT_BYTES));
      trials.add(new Trial(pair, BROADCAST, SHORT_BYTES));
      for (Workload.Kind kind : List.of(PINGPONG, EXCHANGE, ALLREDUCE)) {
        trials.add(new Trial(pair, kind, SHORT_BYTES));
        trials.add(new Trial(pair, kind, LONG_BYTES));
      }
    }
    trials.add(new Trial(Ranks.TWO_HOSTS, FLOOD, LONG_BYTES));
    return trials;
  }

  /** Those that show how good the fit is. None is used for it. */
  static List<Trial> forCheck() {
    List<Trial> trials = new ArrayList<>();
    trials.add(new Trial(Ranks.ALL, BARRIER, 0));
    for (Workload.Kind kind : List.of(PINGPONG, BROADCAST, ALLREDUCE, ALLTOALL)) {
      for (int bytes : List.of(8, 1 << 10, 64 << 10, 1 << 20)) {
        trials.add(new Trial(Ranks.ALL, kind, bytes));
      }
    }
    for (Workload.Kind kind : List.of(SOLVER, PARTICLES)) {
      for (int bytes : List.of(4 << 10, 256 << 10)) {
        trials.add(new Trial(Ranks.ALL, kind, bytes));
      }
    }
    return trials;
  }

  String key() {
    return ranks + "." + workload.kind() + "." + workload.bytes();
  }
}
