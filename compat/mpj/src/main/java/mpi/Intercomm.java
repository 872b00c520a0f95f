package mpi;

import dev.tutti.compat.comm.MpiComm;
import dev.tutti.compat.error.MpiError;

/** Tutti has no intercommunicators. Programs that mention one compile, but cannot make one. */
@SuppressWarnings("DoNotCallSuggester")
public class Intercomm extends Comm {
  Intercomm(MpiComm core) {
    super(core);
  }

  public int Remote_size() throws MPIException {
    throw unsupported("Remote_size");
  }

  public Group Remote_group() throws MPIException {
    throw unsupported("Remote_group");
  }

  public Intracomm Merge(boolean isHigh) throws MPIException {
    throw unsupported("Merge");
  }

  static MPIException unsupported(String call) {
    return Calls.failure(call, MpiError.unsupported("intercommunicators"));
  }
}
