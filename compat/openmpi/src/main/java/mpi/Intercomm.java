package mpi;

import dev.tutti.compat.comm.MpiComm;

/** Tutti has no intercommunicators, so the only one is the null one of {@link #getParent}. */
@SuppressWarnings("DoNotCallSuggester")
public final class Intercomm extends Comm {
  static final String FEATURE = "intercommunicators";

  private Intercomm(MpiComm core) {
    super(core);
  }

  /** A null communicator, since no process is ever spawned. */
  public static Intercomm getParent() throws MPIException {
    return Calls.local("getParent", () -> new Intercomm(Calls.PROCESS.world.child(null, null)));
  }

  @Override
  public Intercomm clone() {
    return cloned(Intercomm::new);
  }

  @Override
  public Intercomm dup() throws MPIException {
    return duplicate("dup", Intercomm::new);
  }

  @Override
  public Intercomm iDup() throws MPIException {
    return duplicate("iDup", Intercomm::new);
  }

  @Override
  public Intercomm dupWithInfo(Info info) throws MPIException {
    Intercomm copy = duplicate("dupWithInfo", Intercomm::new);
    copy.setInfo(info);
    return copy;
  }

  public int getRemoteSize() throws MPIException {
    throw Calls.unsupported("getRemoteSize", FEATURE);
  }

  public Group getRemoteGroup() throws MPIException {
    throw Calls.unsupported("getRemoteGroup", FEATURE);
  }

  public Intracomm merge(boolean isHigh) throws MPIException {
    throw Calls.unsupported("merge", FEATURE);
  }
}
