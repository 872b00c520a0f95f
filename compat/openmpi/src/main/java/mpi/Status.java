package mpi;

import dev.tutti.compat.request.MpiStatus;

/** The outcome of a receive or a probe. */
public final class Status {
  private final int index;
  private MpiStatus core;

  Status(MpiStatus core) {
    this(core, 0);
  }

  Status(MpiStatus core, int index) {
    this.core = core;
    this.index = index;
  }

  public int getSource() {
    return Calls.DIALECT.rankForProgram(core.source());
  }

  public int getTag() {
    return Calls.DIALECT.tagForProgram(core.tag());
  }

  /** Always {@code SUCCESS}, since a call that fails throws. */
  public int getError() {
    return MPI.SUCCESS;
  }

  /** The place of its request among several. */
  public int getIndex() {
    return index;
  }

  public int getCount(Datatype type) throws MPIException {
    return Calls.DIALECT.orUndefined(
        Calls.local("getCount", () -> core.count(Datatype.mapOf(type))));
  }

  public int getElements(Datatype type) throws MPIException {
    return Calls.DIALECT.orUndefined(
        Calls.local("getElements", () -> core.elements(Datatype.mapOf(type))));
  }

  public Count getElementsX(Datatype type) throws MPIException {
    long elements = Calls.local("getElementsX", () -> core.elements(Datatype.mapOf(type)));
    return new Count(elements < 0 ? MPI.UNDEFINED : elements);
  }

  public void setElements(Datatype type, int count) throws MPIException {
    setElementsX(type, new Count(count));
  }

  public void setElementsX(Datatype type, Count count) throws MPIException {
    long bytes = Calls.local("setElementsX", () -> Datatype.mapOf(type).bytesOf(count.getCount()));
    core = core.with(bytes, core.isCancelled());
  }

  public boolean isCancelled() throws MPIException {
    return core.isCancelled();
  }

  public void setCancelled(boolean isCancelled) throws MPIException {
    core = core.with(core.bytes(), isCancelled);
  }
}
