package dev.tutti.bench.report;

import dev.tutti.bench.report.Comparison.Program;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Every comparison that {@code scripts/compare} can make. One that it has not made has no cells.
 */
record Results(
    WholePrograms programs,
    Comparison heap,
    Comparison shared,
    Comparison mpi,
    Comparison tcp,
    Comparison gigabit,
    Comparison arrays,
    Comparison crowd,
    Comparison startup,
    List<Comparison> dialectCosts,
    List<Comparison> dialectGains,
    List<Comparison> others) {
  private static final Program HEAP = new Program("heap", "Tutti");
  private static final Program SHARED = new Program("shared", "Tutti");
  private static final Program OPEN_MPI = new Program("openmpi", "Open MPI");
  private static final List<Program> C = List.of(OPEN_MPI, new Program("mpich", "MPICH"));

  static Results of(Function<String, Part> parts) {
    Part bindings = parts.apply("bindings");
    Part rewrite = parts.apply("rewrite");
    Part warm = parts.apply("warm");
    Part dialects = parts.apply("dialects");
    return new Results(
        new WholePrograms(parts.apply("programs")),
        new Comparison("Heap arrays, against C", parts.apply("heap"), HEAP, C),
        new Comparison("Shared memory, against C", parts.apply("shared"), SHARED, C),
        onMpi("one host", parts.apply("mpi")),
        onMpi("two hosts over TCP", parts.apply("tcp")),
        onMpi("two hosts of two ranks over 1 Gbit/s", parts.apply("gigabit")),
        new Comparison(
            "Heap arrays, against the Java bindings' arrays", bindings, HEAP, bindings("arrays")),
        new Comparison("8 ranks, against C", parts.apply("crowd"), HEAP, List.of(OPEN_MPI)),
        new Comparison(
            "Starting and ending 4 ranks, against the Java bindings",
            parts.apply("startup"),
            new Program("start-tutti", "Tutti"),
            bindings("start-bindings")),
        ofDialects(dialects, "behind", "Communicator"),
        ofDialects(dialects, "original", "the original"),
        List.of(
            new Comparison(
                "Native memory, against the Java bindings' direct buffers",
                bindings,
                new Program("native", "Tutti"),
                bindings("buffers")),
            new Comparison("Heap arrays that are rewritten, against C", rewrite, HEAP, C),
            new Comparison("Shared memory that is rewritten, against C", rewrite, SHARED, C),
            warmed("Heap arrays", warm, "heap"),
            warmed("Shared memory", warm, "shared")));
  }

  private static Comparison onMpi(String hosts, Part part) {
    return new Comparison(
        "Transport mpi on " + hosts + ", against C",
        part,
        new Program("mpi", "Tutti"),
        List.of(OPEN_MPI));
  }

  private static List<Comparison> ofDialects(Part part, String peerKey, String peer) {
    return Stream.of("openmpi", "mpj")
        .map(api ->
            new Comparison(
                "--api " + api + ", against " + peer,
                part,
                new Program("api-" + api, "Tutti"),
                List.of(new Program(peerKey + "-" + api, "Peer"))))
        .toList();
  }

  private static List<Program> bindings(String key) {
    return List.of(new Program(key, "Bindings"));
  }

  private static Comparison warmed(String memory, Part part, String key) {
    return new Comparison(
        memory + " after every span kind and op, against a fresh JVM",
        part,
        new Program(key + "-warm", "After"),
        List.of(new Program(key, "Fresh")));
  }

  List<Comparison> measured() {
    return List.of(
            List.of(heap, shared, mpi, tcp, gigabit, arrays, crowd, startup),
            dialectCosts,
            dialectGains,
            others)
        .stream()
        .flatMap(List::stream)
        .filter(comparison -> !comparison.cells().isEmpty())
        .toList();
  }
}
