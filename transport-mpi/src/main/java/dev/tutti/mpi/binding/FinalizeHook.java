package dev.tutti.mpi.binding;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.IntSupplier;

/**
 * Runs code at the start of {@code MPI_Finalize}, whoever calls that. MPI deletes the attributes of
 * {@code MPI_COMM_SELF} first, while it is still fully usable.
 */
public final class FinalizeHook {
  private FinalizeHook() {}

  /** The action must not throw. */
  public static void install(Library library, Runnable action) {
    long copy = library.handle("COMM_NULL_COPY_FN");
    long delete =
        upcall(() -> {
          action.run();
          return 0;
        });
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment key = arena.allocate(JAVA_INT);
      library.call("MPI_Comm_create_keyval", copy, delete, key.address(), 0);
      library.call("MPI_Comm_set_attr", library.handle("COMM_SELF"), key.get(JAVA_INT, 0), 0);
    }
  }

  @SuppressWarnings("restricted")
  private static long upcall(IntSupplier body) {
    try {
      MethodHandle target =
          MethodHandles.publicLookup()
              .findVirtual(IntSupplier.class, "getAsInt", MethodType.methodType(int.class))
              .bindTo(body);
      return Linker.nativeLinker()
          .upcallStub(target, Downcalls.ofWords(0), Arena.global())
          .address();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
