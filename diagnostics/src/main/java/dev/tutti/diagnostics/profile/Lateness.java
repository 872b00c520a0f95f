package dev.tutti.diagnostics.profile;

import dev.tutti.diagnostics.profile.RankProfile.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds who kept whom waiting. At each sampled instant it follows a waiting rank to the one that it
 * waits for, and on from there, until it comes to one that computes. That one is late. If it comes
 * to one that is at work inside Tutti, or goes round in a circle, the time is the transfer's own.
 */
final class Lateness {
  private static final int UNKNOWN = -5;

  private Lateness() {}

  /** For each rank, how long others waited for it, added up over those. */
  static double[] nanosByCulprit(List<Samples> ranks) {
    long step = ranks.stream().mapToLong(Samples::step).max().orElseThrow();
    long from = ranks.stream().mapToLong(each -> each.first() * each.step()).min().orElseThrow();
    long to =
        ranks.stream()
            .mapToLong(each -> (each.first() + each.states().length) * each.step())
            .max()
            .orElseThrow();
    double[] nanos = new double[ranks.size()];
    for (long instant = from / step * step; instant < to; instant += step) {
      long now = instant;
      blame(ranks.stream().mapToInt(each -> each.stateAt(now)).toArray(), (double) step, nanos);
    }
    return nanos;
  }

  private static void blame(int[] states, double weight, double[] nanos) {
    int[] computing =
        IntStream.range(0, states.length)
            .filter(rank -> states[rank] == Samples.COMPUTING)
            .toArray();
    int[] ends = new int[states.length];
    Arrays.fill(ends, UNKNOWN);
    int waitingForAny = 0;
    for (int rank = 0; rank < states.length; rank++) {
      int end = endOfChain(rank, states, ends);
      if (end >= 0 && end != rank) {
        nanos[end] += weight;
      }
      waitingForAny += end == Samples.WAITING_FOR_ANY ? 1 : 0;
    }
    for (int rank : computing) {
      nanos[rank] += weight * waitingForAny / computing.length;
    }
  }

  /** The rank that computes at the end of a rank's chain, or else the state there. */
  private static int endOfChain(int start, int[] states, int[] ends) {
    List<Integer> chain = new ArrayList<>();
    int rank = start;
    for (; ends[rank] == UNKNOWN && states[rank] >= 0; rank = states[rank]) {
      ends[rank] = Samples.IN_TUTTI; // What a circle finds.
      chain.add(rank);
    }
    int end =
        ends[rank] != UNKNOWN
            ? ends[rank]
            : states[rank] == Samples.COMPUTING ? rank : states[rank];
    chain.forEach(link -> ends[link] = end);
    return end;
  }
}
