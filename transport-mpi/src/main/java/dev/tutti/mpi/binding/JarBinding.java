package dev.tutti.mpi.binding;

import static java.util.Objects.requireNonNull;

import dev.tutti.TuttiException;
import java.lang.invoke.MethodHandle;

/**
 * Calls MPI through Open MPI's Java bindings. They are given nothing but direct buffers, because
 * their array paths corrupt data and crash the JVM.
 */
public final class JarBinding implements Binding {
  final JarClasses jar;
  final Object byteType;

  // Looked up once, as every message needs some of them.
  final MethodHandle isend;
  final MethodHandle issend;
  final MethodHandle irecv;
  final MethodHandle start;
  final MethodHandle test;

  /** Loads the bindings' classes and their native library. Does not initialise MPI. */
  public JarBinding(ClassLoader loader) {
    jar = new JarClasses(loader);
    byteType = jar.constant("BYTE");
    isend = jar.handle("Comm", "iSend", 5);
    issend = jar.handle("Comm", "isSend", 5);
    irecv = jar.handle("Comm", "iRecv", 5);
    start = jar.handle("Prequest", "start", 0);
    test = jar.handle("Request", "test", 0);
  }

  /** Whether MPI was initialised through these very classes, without which they are unusable. */
  public boolean isInitialized() {
    return (boolean) jar.read("initialized");
  }

  @Override
  public String name() {
    return "jar";
  }

  @Override
  public void initialize() {
    jar.call("MPI", "InitThread", null, new String[0], Abi.OPEN_MPI.threadSerialized());
    returnErrorsOf(jar.constant("COMM_WORLD"));
  }

  @Override
  public MpiCommunicator world() {
    return communicator(jar.constant("COMM_WORLD"));
  }

  @Override
  public MpiCommunicator ofFortranHandle(int handle) {
    throw new TuttiException(
        TuttiException.Kind.TRANSPORT, "mpi.jar takes no Fortran handle; use the ffm binding");
  }

  @Override
  public void finalizeMpi() {
    jar.call("MPI", "Finalize", null);
  }

  private MpiCommunicator communicator(Object comm) {
    return new JarCommunicator(
        this, comm, (int) jar.ask(comm, "getRank"), (int) jar.ask(comm, "getSize"));
  }

  private MpiCommunicator derive(Object parent, String method, Object... arguments) {
    Object comm = requireNonNull(jar.call("Intracomm", method, parent, arguments));
    returnErrorsOf(comm);
    return communicator(comm);
  }

  private void returnErrorsOf(Object comm) {
    jar.call("Comm", "setErrhandler", comm, jar.constant("ERRORS_RETURN"));
  }

  private record JarCommunicator(JarBinding mpi, Object comm, int rank, int size)
      implements MpiCommunicator {
    @Override
    public MpiRequest newRequest() {
      return new JarRequest(mpi, comm, size);
    }

    @Override
    public MpiCommunicator duplicate() {
      return mpi.derive(comm, "dup");
    }

    @Override
    public MpiCommunicator split(int color) {
      return mpi.derive(comm, "split", color, rank);
    }
  }
}
