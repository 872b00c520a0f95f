package dev.tutti.bench.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.tutti.mpi.site.LibrarySearch;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/** {@code MPI_Send} and {@code MPI_Recv} through constant method handles. */
@SuppressWarnings("restricted")
final class FfmByHand implements ByHand {
  private static final SymbolLookup MPI =
      SymbolLookup.libraryLookup(LibrarySearch.loadedAlready().orElseThrow(), Arena.global());
  private static final long WORLD = handle("ompi_mpi_comm_world", 0x44000000);
  private static final long BYTE = handle("ompi_mpi_byte", 0x4c00010d);
  private static final long NO_STATUS = MPI.find("ompi_mpi_byte").isPresent() ? 0 : 1;
  private static final FunctionDescriptor SIX =
      FunctionDescriptor.of(
          JAVA_INT, JAVA_LONG, JAVA_INT, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_LONG);
  private static final MethodHandle SEND =
      Linker.nativeLinker().downcallHandle(MPI.findOrThrow("MPI_Send"), SIX);
  private static final MethodHandle RECEIVE =
      Linker.nativeLinker()
          .downcallHandle(MPI.findOrThrow("MPI_Recv"), SIX.appendArgumentLayouts(JAVA_LONG));

  @Override
  public Step pingPong(int rank, MemorySegment data) {
    long address = data.address();
    int bytes = (int) data.byteSize();
    return () -> {
      if (rank == 0) {
        int _ = (int) SEND.invokeExact(address, bytes, BYTE, 1, 0, WORLD);
      }
      int _ = (int) RECEIVE.invokeExact(address, bytes, BYTE, 1 - rank, 0, WORLD, NO_STATUS);
      if (rank == 1) {
        int _ = (int) SEND.invokeExact(address, bytes, BYTE, 0, 0, WORLD);
      }
    };
  }

  private static long handle(String ofOpenMpi, int ofMpich) {
    return MPI.find(ofOpenMpi).map(MemorySegment::address).orElse((long) ofMpich);
  }
}
