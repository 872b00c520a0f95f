package dev.tutti.mpi.binding;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Locale;
import java.util.Map;

/**
 * What differs between the binary interfaces of MPI libraries, from their {@code mpi.h}.
 *
 * @param handleBytes the size of a communicator, request or other handle
 * @param numbers the predefined handles, where those are numbers
 * @param symbols the predefined handles, where those are the addresses of symbols
 */
record Abi(
    int handleBytes,
    int anySource,
    long inPlace,
    long statusIgnore,
    int threadSerialized,
    Map<String, Integer> numbers,
    Map<String, String> symbols) {

  /** Open MPI 4.1 and 5.0. */
  static final Abi OPEN_MPI =
      new Abi(
          /* handleBytes= */ 8,
          /* anySource= */ -1,
          /* inPlace= */ 1,
          /* statusIgnore= */ 0,
          /* threadSerialized= */ 2,
          Map.of(),
          Map.ofEntries(
              entry("COMM_WORLD", "ompi_mpi_comm_world"),
              entry("COMM_NULL", "ompi_mpi_comm_null"),
              entry("COMM_SELF", "ompi_mpi_comm_self"),
              entry("COMM_NULL_COPY_FN", "OMPI_C_MPI_COMM_NULL_COPY_FN"),
              entry("ERRORS_RETURN", "ompi_mpi_errors_return"),
              entry("BYTE", "ompi_mpi_byte"),
              entry("INT", "ompi_mpi_int32_t"),
              entry("LONG", "ompi_mpi_int64_t"),
              entry("FLOAT", "ompi_mpi_float"),
              entry("DOUBLE", "ompi_mpi_double"),
              entry("MAX", "ompi_mpi_op_max"),
              entry("MIN", "ompi_mpi_op_min"),
              entry("SUM", "ompi_mpi_op_sum"),
              entry("PROD", "ompi_mpi_op_prod"),
              entry("BAND", "ompi_mpi_op_band"),
              entry("BOR", "ompi_mpi_op_bor"),
              entry("BXOR", "ompi_mpi_op_bxor")));

  /** MPICH, and the libraries that share its ABI. */
  static final Abi MPICH =
      new Abi(
          /* handleBytes= */ 4,
          /* anySource= */ -2,
          /* inPlace= */ -1,
          /* statusIgnore= */ 1,
          /* threadSerialized= */ 2,
          Map.ofEntries(
              entry("COMM_WORLD", 0x44000000),
              entry("COMM_NULL", 0x04000000),
              entry("COMM_SELF", 0x44000001),
              entry("COMM_NULL_COPY_FN", 0),
              entry("ERRORS_RETURN", 0x54000001),
              entry("BYTE", 0x4c00010d),
              entry("INT", 0x4c000439),
              entry("LONG", 0x4c00083a),
              entry("FLOAT", 0x4c00040a),
              entry("DOUBLE", 0x4c00080b),
              entry("MAX", 0x58000001),
              entry("MIN", 0x58000002),
              entry("SUM", 0x58000003),
              entry("PROD", 0x58000004),
              entry("BAND", 0x58000006),
              entry("BOR", 0x58000008),
              entry("BXOR", 0x5800000a)),
          Map.of());

  /** Version 1 of the ABI that MPI 5.0 defines, which a {@code libmpi_abi} has. */
  static final Abi STANDARD =
      new Abi(
          /* handleBytes= */ 8,
          /* anySource= */ -1,
          /* inPlace= */ 1,
          /* statusIgnore= */ 0,
          /* threadSerialized= */ 2048,
          Map.ofEntries(
              entry("COMM_WORLD", 0x101),
              entry("COMM_NULL", 0x100),
              entry("COMM_SELF", 0x102),
              entry("COMM_NULL_COPY_FN", 0),
              entry("ERRORS_RETURN", 0x143),
              entry("BYTE", 0x247),
              entry("INT", 0x250),
              entry("LONG", 0x258),
              entry("FLOAT", 0x210),
              entry("DOUBLE", 0x214),
              entry("MAX", 0x23),
              entry("MIN", 0x22),
              entry("SUM", 0x21),
              entry("PROD", 0x24),
              entry("BAND", 0x28),
              entry("BOR", 0x29),
              entry("BXOR", 0x2a)),
          Map.of());

  /** The ABI of a loaded library that describes itself with {@code version}. */
  static Abi of(SymbolLookup library, String file, String version) {
    int standard = library.find("MPI_Abi_get_version").map(Abi::majorVersion).orElse(-1);
    if (standard == 1) {
      return STANDARD;
    }
    // Drafts of that ABI had other constants, and only their file's name shows them.
    if (standard != -1 || file.matches(".*libmpi_abi[^/]*")) {
      throw new IllegalArgumentException(
          "'%s' has another version of MPI's standard ABI than 1, the only one that Tutti knows"
              .formatted(version));
    }
    if (library.find("ompi_mpi_comm_world").isPresent()) {
      return OPEN_MPI;
    }
    String vendor = version.toLowerCase(Locale.ROOT);
    if (vendor.contains("mpich") || vendor.contains("mvapich") || vendor.contains("intel")) {
      return MPICH;
    }
    throw new IllegalArgumentException(
        "'" + version + "' has none of Open MPI's, MPICH's and the standard ABI");
  }

  /** A predefined handle. Datatypes go by the names of Java's types. */
  long handle(SymbolLookup library, String name) {
    Integer number = numbers.get(name);
    if (number != null) {
      return number;
    }
    // A C program that names a handle gets a copy of its object, which the library then uses too.
    String symbol = requireNonNull(symbols.get(name), name);
    long global = Libc.globalAddress(symbol);
    return global != 0 ? global : library.findOrThrow(symbol).address();
  }

  /** A library that has the function but not the standard ABI answers -1. */
  private static int majorVersion(MemorySegment getVersion) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment major = arena.allocate(JAVA_INT);
      var _ = Downcalls.call(getVersion, major.address(), arena.allocate(JAVA_INT).address(), 0);
      return major.get(JAVA_INT, 0);
    }
  }
}
