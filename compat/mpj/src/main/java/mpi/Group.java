package mpi;

import dev.tutti.compat.comm.MpiComm;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.group.MpiGroup;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes. */
public class Group implements Freeable {
  public static final int EMPTY = 3;

  // A communicator works out its group only if the program uses that.
  private final Supplier<MpiGroup> core;

  Group(MpiGroup core) {
    this.core = () -> core;
  }

  Group(MpiComm owner) {
    core = owner::group;
  }

  public int Size() throws MPIException {
    return Calls.local("Size", () -> of(this).size());
  }

  public int Rank() throws MPIException {
    return Calls.local(
        "Rank", () -> Calls.DIALECT.orUndefined(of(this).rankOf(Calls.PROCESS.rank())));
  }

  public static int[] Translate_ranks(Group first, int[] ranks, Group second) throws MPIException {
    return Calls.local(
        "Translate_ranks", () -> Calls.DIALECT.translate(of(first), ranks, of(second)));
  }

  public static int Compare(Group first, Group second) throws MPIException {
    return Calls.local("Compare", () -> numberOf(of(first).compare(of(second))));
  }

  public static Group Union(Group first, Group second) throws MPIException {
    return new Group(Calls.local("Union", () -> of(first).union(of(second))));
  }

  public static Group Intersection(Group first, Group second) throws MPIException {
    return new Group(Calls.local("Intersection", () -> of(first).intersection(of(second))));
  }

  public static Group Difference(Group first, Group second) throws MPIException {
    return new Group(Calls.local("Difference", () -> of(first).difference(of(second))));
  }

  public Group Incl(int[] ranks) throws MPIException {
    return new Group(Calls.local("Incl", () -> of(this).include(ranks)));
  }

  public Group Excl(int[] ranks) throws MPIException {
    return new Group(Calls.local("Excl", () -> of(this).difference(of(this).include(ranks))));
  }

  public Group Range_incl(int[][] ranges) throws MPIException {
    return new Group(Calls.local("Range_incl", () -> of(this).includeRanges(ranges)));
  }

  public Group Range_excl(int[][] ranges) throws MPIException {
    return new Group(
        Calls.local("Range_excl", () -> of(this).difference(of(this).includeRanges(ranges))));
  }

  @Override
  public void free() {}

  @Override
  @SuppressWarnings({"removal", "Finalize"}) // Programs call it, as mpiJava has no other free.
  public void finalize() throws MPIException {}

  static MpiGroup of(@Nullable Group group) {
    if (group == null) {
      throw ErrorClass.GROUP.error("the group is null");
    }
    return group.core.get();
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
