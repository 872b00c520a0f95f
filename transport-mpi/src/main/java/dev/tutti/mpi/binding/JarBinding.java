package dev.tutti.mpi.binding;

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
  public MpiCommunicator duplicateWorld() {
    Object comm = jar.ask(jar.constant("COMM_WORLD"), "dup");
    returnErrorsOf(comm);
    int size = (int) jar.ask(comm, "getSize");
    return new MpiCommunicator(
        (int) jar.ask(comm, "getRank"), size, () -> new JarRequest(this, comm, size));
  }

  @Override
  public void finalizeMpi() {
    jar.call("MPI", "Finalize", null);
  }

  private void returnErrorsOf(Object comm) {
    jar.call("Comm", "setErrhandler", comm, jar.constant("ERRORS_RETURN"));
  }
}
