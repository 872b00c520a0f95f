package dev.tutti.mpi.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.FutureTask;

/** An application that uses {@code mpi.jar} itself, around and across a session of Tutti. */
public final class Hosted {
  private Hosted() {}

  public static void main(String[] args) throws Exception {
    Class<?> mpi = Class.forName("mpi.MPI");
    Object world = mpi.getField("COMM_WORLD").get(null);
    Object bytes = mpi.getField("BYTE").get(null);
    method(mpi, "Init", 1).invoke(null, (Object) args);
    int rank = (int) method(world.getClass(), "getRank", 0).invoke(world);

    // It would take Tutti's first envelope, if that travelled on the world communicator.
    ByteBuffer inbox = ByteBuffer.allocateDirect(1);
    Object receive =
        method(world.getClass(), "iRecv", 5).invoke(world, inbox, 1, bytes, 1 - rank, 0);
    Tutti.run(comm -> {
      assertThat(comm.allreduce(comm.rank() + 1, Op.SUM)).isEqualTo(3);
      comm.printOnce(comm.transport().vendor());
    });
    method(world.getClass(), "send", 5).invoke(world, new byte[] {7}, 1, bytes, 1 - rank, 0);
    method(receive.getClass(), "waitFor", 0).invoke(receive);
    assertThat(inbox.get(0)).isEqualTo((byte) 7);

    Tutti.run(comm -> {
      if (rank == 0) {
        // Rank 1 answers from inside the application's MPI_Finalize.
        assertThatThrownBy(() -> comm.receive(Span.of(new int[1]), 1, 0))
            .hasMessageContaining("which has finished");
      }
    });
    // MPI_Init allows only the thread that called it.
    FutureTask<Communicator> elsewhere = new FutureTask<>(Tutti::open);
    Thread.ofPlatform().start(elsewhere);
    assertThatThrownBy(elsewhere::get).hasMessageContaining("MPI_THREAD_SERIALIZED");
    method(mpi, "Finalize", 0).invoke(null);
    assertThatThrownBy(Tutti::open).hasMessageContaining("MPI has been finalised");
    System.out.println("finalised");
  }

  private static Method method(Class<?> type, String name, int parameters) {
    return Arrays.stream(type.getMethods())
        .filter(method -> method.getName().equals(name) && method.getParameterCount() == parameters)
        .findFirst()
        .orElseThrow();
  }
}
