package dev.tutti;

import static java.util.Objects.requireNonNull;

import dev.tutti.process.Joining;
import dev.tutti.spi.Session;
import dev.tutti.spi.Unstable;

/**
 * Where a program joins its job. With no launcher, the job is this process alone.
 *
 * {@snippet :
 * Tutti.run(comm -> {
 *   int total = comm.allreduce(comm.rank(), Op.SUM);
 *   comm.printOnce("the ranks' numbers add up to " + total);
 * });
 * }
 */
public final class Tutti {
  private Tutti() {}

  /**
   * Runs the body on the communicator of all ranks, then closes that. If the body throws, the whole
   * job ends. With no launcher, a {@link TuttiException} that wraps the cause is thrown instead.
   */
  public static void run(RankBody body) {
    requireNonNull(body, "Tutti.run: the body is null");
    Session session = openSession();
    try {
      body.run(session.world());
      session.world().close();
    } catch (Throwable cause) {
      throw session.fail(cause);
    }
  }

  /**
   * Returns a new communicator of all ranks, which the caller must close. Every rank opens the same
   * number of times.
   */
  public static Communicator open() {
    return openSession().world();
  }

  /** For libraries: like {@link #open}, but also gives the means to end the job with a cause. */
  @Unstable
  public static Session openSession() {
    return Joining.by(Providers.select()::open);
  }
}
