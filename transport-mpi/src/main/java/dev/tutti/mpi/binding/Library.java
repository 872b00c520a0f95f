package dev.tutti.mpi.binding;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.tutti.TuttiException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A loaded {@code libmpi}, and the questions about it that are the same for both bindings. */
public final class Library {
  // The largest MPI_MAX_LIBRARY_VERSION_STRING or MPI_MAX_ERROR_STRING of any ABI.
  private static final int TEXT_BYTES = 8192;

  final Abi abi;

  private final String file;
  private final SymbolLookup symbols;
  private final String description;
  private final Map<String, MemorySegment> functions = new ConcurrentHashMap<>();
  private final Map<String, Long> handles = new ConcurrentHashMap<>();

  private Library(String file, SymbolLookup symbols) {
    this.file = file;
    this.symbols = symbols;
    description = describe(symbols);
    abi = Abi.of(symbols, file, description);
  }

  /**
   * Loads a library by its path, or by a name that the system's loader knows.
   *
   * @throws IllegalArgumentException if it cannot be loaded, or is not an MPI that Tutti can use
   */
  @SuppressWarnings("restricted")
  public static Library load(String file) {
    JvmSignals.beforeLoading();
    return new Library(file, SymbolLookup.libraryLookup(file, Arena.global()));
  }

  /** The path or name that it was loaded by. */
  public String file() {
    return file;
  }

  /** The first line of {@code MPI_Get_library_version}. */
  public String description() {
    return description;
  }

  /** Whether it has Open MPI's own ABI. */
  public boolean isOpenMpi() {
    return abi.equals(Abi.OPEN_MPI);
  }

  /** {@code MPI_Initialized}. */
  public boolean isInitialized() {
    return askInt("MPI_Initialized") != 0;
  }

  /** {@code MPI_Finalized}. */
  public boolean isFinalized() {
    return askInt("MPI_Finalized") != 0;
  }

  /** Whether threads other than the one that initialised MPI may call it. */
  public boolean allowsOtherThreads() {
    return askInt("MPI_Query_thread") >= abi.threadSerialized();
  }

  /** {@code MPI_Is_thread_main}. */
  public boolean isOnMainThread() {
    return askInt("MPI_Is_thread_main") != 0;
  }

  /** Whether it says that it takes device pointers. Ask once MPI is initialised. */
  public boolean reportsCudaSupport() {
    // Open MPI's answer is a bool, of which only the low byte is defined.
    return symbols
        .find("MPIX_Query_cuda_support")
        .filter(query -> (byte) Downcalls.call(query, 0, 0, 0) != 0)
        .isPresent();
  }

  /** {@code MPI_Abort} on all ranks. */
  public void abort(int status) {
    call("MPI_Abort", handle("COMM_WORLD"), status);
  }

  /** Calls a function by name, off the path of messages. */
  void call(String function, long... arguments) {
    long[] a = Arrays.copyOf(arguments, 8);
    check(
        function,
        Downcalls.call(function(function), a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]));
  }

  /** Calls a function whose last parameter points at an int for the answer. */
  int askInt(String function, long... arguments) {
    return ask(function, arguments).get(JAVA_INT, 0);
  }

  /** Calls a function whose last parameter points at a handle for the answer. */
  long askHandle(String function, long... arguments) {
    MemorySegment answer = ask(function, arguments);
    return abi.handleBytes() == Long.BYTES ? answer.get(JAVA_LONG, 0) : answer.get(JAVA_INT, 0);
  }

  /** A communicator's handle in C. In MPICH's ABI, that is its handle in Fortran. */
  long fromFortran(int communicator) {
    return abi.equals(Abi.MPICH)
        ? communicator
        : Downcalls.callForPointer(
            function(isOpenMpi() ? "MPI_Comm_f2c" : "MPI_Comm_fromint"), communicator, 0);
  }

  MemorySegment function(String name) {
    return functions.computeIfAbsent(name, symbols::findOrThrow);
  }

  long handle(String name) {
    return handles.computeIfAbsent(name, _ -> abi.handle(symbols, name));
  }

  void check(String function, int code) {
    if (code != 0) {
      throw failure(function, errorText(code));
    }
  }

  static TuttiException failure(String function, String text) {
    return new TuttiException(TuttiException.Kind.TRANSPORT, function + " failed: " + text);
  }

  private MemorySegment ask(String function, long... arguments) {
    MemorySegment answer = Arena.ofAuto().allocate(JAVA_LONG);
    long[] all = Arrays.copyOf(arguments, arguments.length + 1);
    all[arguments.length] = answer.address();
    call(function, all);
    return answer;
  }

  private String errorText(int code) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(TEXT_BYTES);
      long length = arena.allocate(JAVA_INT).address();
      return Downcalls.call(function("MPI_Error_string"), code, text.address(), length) == 0
          ? text.getString(0)
          : "error code " + code;
    }
  }

  private static String describe(SymbolLookup symbols) {
    MemorySegment function =
        symbols
            .find("MPI_Get_library_version")
            .orElseThrow(() -> new IllegalArgumentException("it is not an MPI 3 library"));
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(TEXT_BYTES);
      var _ = Downcalls.call(function, text.address(), arena.allocate(JAVA_INT).address(), 0);
      return text.getString(0).strip().lines().findFirst().orElse("").replaceAll("\\s+", " ");
    }
  }
}
