package dev.tutti.engine.algorithm;

import dev.tutti.engine.algorithm.hosts.Hosts;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.link.Host;
import dev.tutti.engine.matching.Peers;
import dev.tutti.engine.placement.Placement;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.SharedMemory;
import org.jspecify.annotations.Nullable;

/**
 * What the choice of an algorithm may know of where a communicator's ranks run. All of them get the
 * same answers.
 */
public final class RankLayout {
  /** Null if all ranks are on one host. */
  final @Nullable Hosts hosts;

  /** Whether there are several hosts, and fewer than ranks. */
  final boolean hasHierarchy;

  private final Member member;
  private final Peers peers;
  private final Host host;
  private final boolean isCrowded;
  private boolean hasAskedPeers;
  private @Nullable SharedMemory sharedMemory;

  public RankLayout(Member member, Peers peers, Host host) {
    this.member = member;
    this.peers = peers;
    this.host = host;
    isCrowded = host.isCrowded();
    hosts =
        host.placement()
            .map(job -> placementOf(member.group, job))
            .filter(placement -> placement.hosts() > 1)
            .map(placement -> new Hosts(placement, member.rank))
            .orElse(null);
    hasHierarchy = hosts != null && hosts.placement.largestHostSize() > 1;
  }

  private static Placement placementOf(Group group, Placement job) {
    return group.isWholeJob()
        ? job
        : new Placement(group.size(), rank -> job.hostOf(group.jobRank(rank)));
  }

  boolean isCrowded() {
    return isCrowded;
  }

  /** The memory that all ranks reach, if there are several and they have any. */
  @Nullable SharedMemory sharedMemory() {
    if (!hasAskedPeers) {
      hasAskedPeers = true;
      boolean isShared = member.group.size() > 1 && hosts == null;
      for (int rank = 0; isShared && rank < member.group.size(); rank++) {
        isShared = rank == member.rank || peers.get(member.jobRank(rank)).link.sharesMemory();
      }
      sharedMemory = isShared ? host.sharedMemory().orElse(null) : null;
    }
    return sharedMemory;
  }
}
