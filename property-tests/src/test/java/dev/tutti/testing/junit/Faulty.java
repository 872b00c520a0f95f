package dev.tutti.testing.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Timeout;

/** Tests that go wrong on purpose. */
@Disabled("FailureReportTest runs these, and expects them to fail")
class Faulty {
  static final class Unserialisable extends IllegalStateException {
    final Object thread = Thread.currentThread();

    Unserialisable(Throwable cause) {
      super("no input", cause);
    }
  }

  @AfterEach
  void meet(Communicator comm) {
    comm.barrier();
  }

  @TuttiTest(
      ranks = 2,
      transports = {"sim", "shm"})
  void assertion(Communicator comm) {
    assertEquals(0, comm.rank(), "größe");
    comm.allreduce(1, Op.SUM);
  }

  @TuttiTest(
      ranks = 2,
      transports = {"sim", "shm"})
  void exception(Communicator comm) {
    if (comm.rank() == 1) {
      IOException cause = new IOException("disk");
      Unserialisable failure = new Unserialisable(cause);
      cause.initCause(failure);
      failure.addSuppressed(new ArithmeticException("x".repeat(100_000)));
      throw failure;
    }
  }

  @TuttiTest(
      ranks = 2,
      transports = {"sim", "shm"})
  void assumption(Communicator comm) {
    assumeTrue(comm.rank() == 0, "needs a GPU");
  }

  @TuttiTest(
      ranks = 2,
      transports = {"sim", "shm"})
  void mismatch(Communicator comm) {
    comm.allreduce(1, comm.isRoot() ? Op.SUM : Op.MAX);
  }

  @TuttiTest(
      ranks = 1,
      transports = {"sim", "shm"})
  void abort(Communicator comm) {
    comm.abort(7, "no input");
  }

  @TuttiTest(ranks = 2)
  void deadlock(Communicator comm) {
    comm.receive(Span.of(new int[1]), 1 - comm.rank(), 0);
  }

  @TuttiTest(
      ranks = 2,
      transports = {"sim", "shm"},
      timeoutSeconds = 1)
  void hang(Communicator comm) throws InterruptedException {
    Thread.sleep(Long.MAX_VALUE);
  }

  @Timeout(2)
  @TuttiTest(ranks = 1, transports = "shm")
  void hangUnderJunitsTimeout(Communicator comm) {
    while (true) {
      LockSupport.park();
    }
  }
}
