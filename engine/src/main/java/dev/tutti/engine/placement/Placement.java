package dev.tutti.engine.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * The hosts of a job's or a communicator's ranks. Hosts are numbered in the order of their lowest
 * ranks. A position counts the ranks host by host, and within a host in rank order.
 *
 * <p>It is the same for all ranks and never changes, so simulated ranks share one.
 */
public final class Placement {
  private final int[] hostByRank;
  private final int[] positionByRank;
  private final int[] rankByPosition;
  private final int[] firstPositions;
  private final int[] firstSubtrees;
  private final List<Fold> hostFolds = new ArrayList<>();
  private final Fold foldAcrossHosts;
  private final int smallestHostSize;
  private final int largestHostSize;

  /** Ranks with the same key share a host. */
  public Placement(int ranks, IntToLongFunction keyOf) {
    Map<Long, Integer> hostByKey = new HashMap<>();
    hostByRank = new int[ranks];
    Arrays.setAll(
        hostByRank,
        rank -> hostByKey.computeIfAbsent(keyOf.applyAsLong(rank), _ -> hostByKey.size()));
    firstPositions = new int[hostByKey.size() + 1];
    Arrays.stream(hostByRank).forEach(host -> firstPositions[host + 1]++);
    smallestHostSize = Arrays.stream(firstPositions).skip(1).min().orElseThrow();
    largestHostSize = Arrays.stream(firstPositions).max().orElseThrow();
    for (int host = 0; host < hosts(); host++) {
      firstPositions[host + 1] += firstPositions[host];
    }

    positionByRank = new int[ranks];
    rankByPosition = new int[ranks];
    int[] next = firstPositions.clone();
    for (int rank = 0; rank < ranks; rank++) {
      positionByRank[rank] = next[hostByRank[rank]]++;
      rankByPosition[positionByRank[rank]] = rank;
    }

    firstSubtrees = new int[hosts() + 1];
    List<Subtree> all = new ArrayList<>();
    for (int host = 0; host < hosts(); host++) {
      hostFolds.add(new Fold(IntStream.of(ranksOn(host)).mapToObj(Subtree::of).toList(), ranks));
      all.addAll(hostFolds.getLast().results());
      firstSubtrees[host + 1] = all.size();
    }
    foldAcrossHosts = new Fold(all, ranks);
  }

  public int ranks() {
    return hostByRank.length;
  }

  public int hosts() {
    return firstPositions.length - 1;
  }

  public int hostOf(int rank) {
    return hostByRank[rank];
  }

  public int sizeOf(int host) {
    return firstPositions[host + 1] - firstPositions[host];
  }

  public int smallestHostSize() {
    return smallestHostSize;
  }

  public int largestHostSize() {
    return largestHostSize;
  }

  public int[] ranksOn(int host) {
    return Arrays.copyOfRange(rankByPosition, firstPositions[host], firstPositions[host + 1]);
  }

  /** How many lower ranks share a rank's host. */
  public int indexOf(int rank) {
    return positionByRank[rank] - firstPositions[hostByRank[rank]];
  }

  /** The rank of a host that has this index. */
  public int rankOn(int host, int index) {
    return rankByPosition[firstPositions[host] + index];
  }

  /** The position of a host's lowest rank. After the last host comes the number of ranks. */
  public int firstPosition(int host) {
    return firstPositions[host];
  }

  public int rankAt(int position) {
    return rankByPosition[position];
  }

  /** Folds the values of a host's ranks, by index, into the largest subtrees that lie on it. */
  public Fold foldOn(int host) {
    return hostFolds.get(host);
  }

  /** Folds the values of those subtrees, listed host by host, into slot 0. */
  public Fold foldAcrossHosts() {
    return foldAcrossHosts;
  }

  /** Where in that list a host's subtrees start. */
  public int firstSubtree(int host) {
    return firstSubtrees[host];
  }

  /** The length of that list: the number of hosts at best, and of ranks at worst. */
  public int subtrees() {
    return firstSubtrees[hosts()];
  }
}
