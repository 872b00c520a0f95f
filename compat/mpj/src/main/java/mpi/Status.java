package mpi;

import dev.tutti.compat.comm.Dialect;
import dev.tutti.compat.request.MpiStatus;
import org.jspecify.annotations.Nullable;

/** The outcome of a receive or a probe. */
public class Status implements Freeable {
  public int source;
  public int tag;

  /** The place of its request among several. */
  public int index;

  /**
   * The items and the elements that were received. After a probe both are the elements, or for
   * objects the bytes.
   */
  public int count;

  public int numEls;
  public int countInBytes;

  private final MpiStatus core;

  /** That of a call which received nothing. */
  public Status() {
    this(MpiStatus.EMPTY, null);
  }

  /** The type is that of the receive, if this is a receive's. */
  Status(MpiStatus core, @Nullable Datatype type) {
    this.core = core;
    Dialect dialect = Calls.DIALECT;
    source = dialect.rankForProgram(core.source());
    tag = dialect.tagForProgram(core.tag());
    index = dialect.undefined();
    countInBytes = dialect.orUndefined(core.bytes());
    int length = dialect.orUndefined(core.length());
    count = type == null ? length : dialect.orUndefined(core.count(Datatype.mapOf(type)));
    numEls = type == null ? length : dialect.orUndefined(core.elements(Datatype.mapOf(type)));
  }

  public int Get_count(Datatype type) throws MPIException {
    return Calls.DIALECT.orUndefined(
        Calls.local("Get_count", () -> core.count(Datatype.mapOf(type))));
  }

  public int Get_elements(Datatype type) throws MPIException {
    return Calls.DIALECT.orUndefined(
        Calls.local("Get_elements", () -> core.elements(Datatype.mapOf(type))));
  }

  public boolean Test_cancelled() throws MPIException {
    return core.isCancelled();
  }

  @Override
  public void free() {}
}
