package mpi;

import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.group.MpiGroup;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes. */
public final class Group implements Freeable {
  private @Nullable MpiGroup core;

  Group(MpiGroup core) {
    this.core = core;
  }

  public int getSize() throws MPIException {
    return Calls.local("getSize", () -> of(this).size());
  }

  public int getRank() throws MPIException {
    return Calls.local(
        "getRank", () -> Calls.DIALECT.orUndefined(of(this).rankOf(Calls.PROCESS.rank())));
  }

  @Override
  public void free() throws MPIException {
    Calls.local("free", () -> of(this));
    core = equals(MPI.GROUP_EMPTY) ? core : null;
  }

  public boolean isNull() {
    return core == null;
  }

  public static int[] translateRanks(Group first, int[] ranks, Group second) throws MPIException {
    return Calls.local(
        "translateRanks", () -> Calls.DIALECT.translate(of(first), ranks, of(second)));
  }

  public static int compare(Group first, Group second) throws MPIException {
    return Calls.local("compare", () -> numberOf(of(first).compare(of(second))));
  }

  public static Group union(Group first, Group second) throws MPIException {
    return new Group(Calls.local("union", () -> of(first).union(of(second))));
  }

  public static Group intersection(Group first, Group second) throws MPIException {
    return new Group(Calls.local("intersection", () -> of(first).intersection(of(second))));
  }

  public static Group difference(Group first, Group second) throws MPIException {
    return new Group(Calls.local("difference", () -> of(first).difference(of(second))));
  }

  public Group incl(int[] ranks) throws MPIException {
    return new Group(Calls.local("incl", () -> of(this).include(ranks)));
  }

  public Group excl(int[] ranks) throws MPIException {
    return new Group(Calls.local("excl", () -> of(this).difference(of(this).include(ranks))));
  }

  public Group rangeIncl(int[][] ranges) throws MPIException {
    return new Group(Calls.local("rangeIncl", () -> of(this).includeRanges(ranges)));
  }

  public Group rangeExcl(int[][] ranges) throws MPIException {
    return new Group(
        Calls.local("rangeExcl", () -> of(this).difference(of(this).includeRanges(ranges))));
  }

  static MpiGroup of(@Nullable Group group) {
    if (group == null || group.core == null) {
      throw ErrorClass.GROUP.error("the group is null, or has been freed");
    }
    return group.core;
  }

  static int numberOf(MpiGroup.Likeness likeness) {
    return switch (likeness) {
      case IDENTICAL -> MPI.IDENT;
      case CONGRUENT -> MPI.CONGRUENT;
      case SIMILAR -> MPI.SIMILAR;
      case UNEQUAL -> MPI.UNEQUAL;
    };
  }
}
