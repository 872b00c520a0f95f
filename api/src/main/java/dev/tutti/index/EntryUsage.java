package dev.tutti.index;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import java.util.Arrays;

/** What all ranks know about a whole map: how often its entries are named, and from where. */
final class EntryUsage {
  private static final long NONE = Long.MAX_VALUE;

  // Where each finding is: a pair of the lowest rank that has it, and the lowest entry there.
  private static final int UNNAMED = 0;
  private static final int REPEATED = 2;
  private static final int REMOTE = 4;

  private final long[] findings = new long[6];

  private EntryUsage() {
    Arrays.fill(findings, NONE);
  }

  /** For a map that is a bijection by construction, which may have too many entries to list. */
  static EntryUsage ofBijection(Communicator comm, LocalMap local) {
    return new EntryUsage().completed(comm, local);
  }

  static EntryUsage of(Communicator comm, LocalMap local) {
    EntryUsage usage = new EntryUsage();
    long[] named = local.entries().items();
    Arrays.sort(named);
    long next = 0;
    for (long entry : named) {
      if (entry != next) {
        usage.note(entry < next ? REPEATED : UNNAMED, comm.rank(), Math.min(entry, next));
      }
      next = entry + 1;
    }
    if (next < local.entryCount()) {
      usage.note(UNNAMED, comm.rank(), next);
    }
    return usage.completed(comm, local);
  }

  boolean isSurjective() {
    return findings[UNNAMED] == NONE;
  }

  boolean isInjective() {
    return findings[REPEATED] == NONE;
  }

  boolean communicates() {
    return findings[REMOTE] != NONE;
  }

  /** Says why the map is not surjective. */
  String unnamed() {
    return "no slot names " + entryOf(UNNAMED);
  }

  /** Says why the map is not injective. */
  String repeated() {
    return "several slots name " + entryOf(REPEATED);
  }

  /** Throws the same error on every rank if the claim is false. */
  void require(IndexMap.Kind claim) {
    boolean bijective = claim == IndexMap.Kind.BIJECTIVE;
    if ((bijective || claim == IndexMap.Kind.SURJECTIVE) && !isSurjective()) {
      throw refuted(claim, unnamed());
    }
    if ((bijective || claim == IndexMap.Kind.INJECTIVE) && !isInjective()) {
      throw refuted(claim, repeated());
    }
  }

  private static TuttiException refuted(IndexMap.Kind claim, String reason) {
    return new TuttiException(
        TuttiException.Kind.INVALID_ARGUMENT,
        "IndexMap.require: the map is not " + claim + ", as " + reason);
  }

  private EntryUsage completed(Communicator comm, LocalMap local) {
    if (local.slots().selectionFor(comm.rank()).count() < local.slotCount()) {
      note(REMOTE, comm.rank(), 0);
    }
    comm.allreduce(Span.of(findings), Op.MIN_LOC);
    return this;
  }

  private void note(int finding, int rank, long entry) {
    findings[finding] = rank;
    findings[finding + 1] = Math.min(findings[finding + 1], entry);
  }

  private String entryOf(int finding) {
    return "entry " + findings[finding + 1] + " of rank " + findings[finding];
  }
}
