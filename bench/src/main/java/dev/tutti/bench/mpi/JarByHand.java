package dev.tutti.bench.mpi;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;

/** The jar on the class path, through constant method handles, which compile to direct calls. */
final class JarByHand implements ByHand {
  private static final Object BYTE = constant("BYTE");
  private static final MethodHandle SEND = onWorld("send", 5);
  private static final MethodHandle RECEIVE = MethodHandles.dropReturn(onWorld("recv", 5));
  private static final MethodHandle ALLREDUCE = onWorld("allReduce", 5);
  private static final MethodHandle ALLREDUCE_IN_PLACE = onWorld("allReduce", 4);

  @Override
  public Step pingPong(int rank, MemorySegment data) {
    Object buffer = data.asByteBuffer();
    int bytes = (int) data.byteSize();
    return () -> {
      if (rank == 0) {
        SEND.invokeExact(buffer, bytes, BYTE, 1, 0);
      }
      RECEIVE.invokeExact(buffer, bytes, BYTE, 1 - rank, 0);
      if (rank == 1) {
        SEND.invokeExact(buffer, bytes, BYTE, 0, 0);
      }
    };
  }

  /** The jar's own path for arrays, in place. */
  static Step sum(double[] data) {
    Object type = constant("DOUBLE");
    Object op = constant("SUM");
    return () -> {
      ALLREDUCE_IN_PLACE.invokeExact((Object) data, data.length, type, op);
    };
  }

  /** The jar's own path for arrays. */
  static Step sum(double[] data, double[] result) {
    Object type = constant("DOUBLE");
    Object op = constant("SUM");
    return () -> {
      ALLREDUCE.invokeExact((Object) data, (Object) result, data.length, type, op);
    };
  }

  private static MethodHandle onWorld(String name, int parameters) {
    Object world = constant("COMM_WORLD");
    try {
      MethodHandle handle =
          MethodHandles.publicLookup()
              .unreflect(
                  Arrays.stream(world.getClass().getMethods())
                      .filter(m -> m.getName().equals(name) && m.getParameterCount() == parameters)
                      .findFirst()
                      .orElseThrow())
              .bindTo(world);
      return handle.asType(handle.type().erase());
    } catch (IllegalAccessException e) {
      throw new LinkageError(name, e);
    }
  }

  private static Object constant(String name) {
    try {
      return Class.forName("mpi.MPI").getField(name).get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}
