package dev.tutti;

import dev.tutti.spi.Channel;
import dev.tutti.spi.Unstable;
import java.time.Duration;

/**
 * A group of ranks that exchange messages, as one of them sees it. Messages never cross from one
 * communicator to another.
 *
 * <p>Any of a rank's threads may communicate at the same time, but only one at a time may be in a
 * collective of one communicator. Only the library implements this interface, so it can gain
 * methods.
 *
 * {@snippet :
 * int next = (comm.rank() + 1) % comm.size();
 * double[] outgoing = {comm.rank()};
 * double[] incoming = new double[1];
 * comm.sendReceive(Span.of(outgoing), next, 0, Span.of(incoming), Communicator.ANY_SOURCE, 0);
 * double largest = comm.allreduce(incoming[0], Op.MAX);
 * }
 */
public interface Communicator extends PointToPoint, ValueCollectives, Reductions, AutoCloseable {
  /**
   * Collectively makes one communicator for each colour. Its ranks are in order of {@code key},
   * then of their rank here.
   */
  Communicator split(int color, int key);

  /** Collectively makes one communicator for each colour, with the ranks in their present order. */
  default Communicator split(int color) {
    return split(color, rank());
  }

  /** Collectively makes a communicator of the ranks on this rank's host. */
  default Communicator splitByHost() {
    return split(allgatherStrings(hostName()).indexOf(hostName()));
  }

  /** Collectively makes a communicator with the same ranks and its own messages. */
  Communicator duplicate();

  /**
   * Makes a communicator of some of these ranks, in the order given. Only those ranks call this,
   * all with the same list.
   */
  Communicator subset(int... ranks);

  /**
   * The number that a rank of this communicator has in another of the same job, or {@link #NO_RANK}
   * if it is not in that one. It does not communicate.
   */
  int translateRank(int rank, Communicator other);

  /**
   * Allocates zeroed memory outside the heap, of any length. It lasts until {@link #free}, or until
   * the communicator from {@link Tutti#open} closes.
   *
   * <p>A transport may share it with the other ranks, which makes large calls faster. So if a
   * collective on it fails, free it and do not use it again: peers may still be working on it.
   */
  Span allocate(ElementType type, long length);

  /** {@link #allocate} for bytes. */
  default Span allocateBytes(long length) {
    return allocate(ElementType.BYTE, length);
  }

  /** {@link #allocate} for shorts. */
  default Span allocateShorts(long length) {
    return allocate(ElementType.SHORT, length);
  }

  /** {@link #allocate} for ints. */
  default Span allocateInts(long length) {
    return allocate(ElementType.INT, length);
  }

  /** {@link #allocate} for longs. */
  default Span allocateLongs(long length) {
    return allocate(ElementType.LONG, length);
  }

  /** {@link #allocate} for floats. */
  default Span allocateFloats(long length) {
    return allocate(ElementType.FLOAT, length);
  }

  /** {@link #allocate} for doubles. */
  default Span allocateDoubles(long length) {
    return allocate(ElementType.DOUBLE, length);
  }

  /**
   * Frees the whole allocation that a span from {@link #allocate} views.
   *
   * @throws TuttiException if a pending request still uses it
   */
  void free(Span allocated);

  /** The name of the machine that runs this rank. */
  String hostName();

  /** What carries the messages. */
  TransportInfo transport();

  /** Seconds since some fixed moment on this rank. In the simulator, the time is virtual. */
  double time();

  /**
   * Declares that this rank has computed for so long. The simulator adds it to the virtual clock,
   * to predict run times; other transports ignore it.
   */
  void declareCompute(Duration time);

  /**
   * Begins a named stretch of this rank's time, which profiles and the simulator's traces show. It
   * does not communicate, and costs next to nothing when neither is being made. Regions may nest.
   */
  Region region(String name);

  /** Prints a line to standard output on rank 0 only. It does not communicate. */
  default void printOnce(String line) {
    if (isRoot()) {
      System.out.println(line);
    }
  }

  /** Ends the whole job with an exit status from 1 to 255, and prints why. It does not return. */
  void abort(int status, String reason);

  /** Ends the whole job with an exit status from 1 to 255. It does not return. */
  default void abort(int status) {
    abort(status, "no reason given");
  }

  /**
   * For libraries: opens a channel whose messages meet no others. All ranks open a communicator's
   * channels in the same order, but opening does not communicate.
   */
  @Unstable
  Channel openChannel();

  /**
   * For libraries: a view of this communicator, whose calls have this name in errors and in the
   * checker's reports. It is cheap enough to make for each call.
   */
  @Unstable
  Communicator calledAs(String method);

  /**
   * For libraries: a view of this communicator, whose receives also take a message of another type
   * if it is empty, or if one of the two types is {@code BYTE}. Its bytes are copied as they are,
   * and must make whole elements. The status then has the span's type.
   */
  @Unstable
  Communicator matchingBytes();

  /**
   * Forbids further calls. Closing the communicator from {@link Tutti#open} also closes all that
   * came from it, and finishes the rank: it waits for pending sends, and cancels unmatched
   * receives.
   *
   * @throws TuttiException if that leaves a collective incomplete, or a send that nobody receives
   */
  @Override
  void close();
}
