package dev.tutti.examples;

import static dev.tutti.Communicator.ANY_SOURCE;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.Tutti;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * A work queue that counts primes: {@code tutti example -n 4 queue}.
 *
 * <p>Rank 0 hands a range of numbers to whichever worker is free first. Who does what depends on
 * the schedule; the answer does not.
 */
public final class WorkQueue {
  private static final int MANAGER = 0;
  private static final int RANGE = 20_000;

  // The tags.
  private static final int RESULT = 0;
  private static final int ORDER = 1;

  private sealed interface Order {}

  private record Count(long from, long to) implements Order {}

  private record Stop() implements Order {}

  private static final Codec<Order> ORDERS = Codec.of(Order.class);

  private WorkQueue() {}

  /** Takes {@code --below LIMIT}. */
  public static void main(String[] args) {
    Tutti.run(comm -> {
      int limit =
          new Options(comm, args, Map.of("--below", "2000000"))
              .number("--below", 0, Integer.MAX_VALUE);
      if (comm.rank() == MANAGER) {
        int[] tasksByRank = new int[comm.size()];
        System.out.println("primes below " + limit + ": " + manage(comm, limit, tasksByRank));
        System.out.println("tasks by rank: " + Arrays.toString(tasksByRank));
      } else {
        work(comm);
      }
    });
  }

  static long manage(Communicator comm, int limit, int[] tasksByRank) {
    long primes = 0;
    long next = 0;
    long[] found = new long[1];
    for (int workers = comm.size() - 1; workers > 0; ) {
      // A result is also a request for more. The status says whose it is.
      Status status = comm.receive(Span.of(found), ANY_SOURCE, RESULT);
      primes += found[0];
      if (next < limit) {
        Count task = new Count(next, Math.min(next + RANGE, limit));
        comm.sendValue(task, ORDERS, status.source(), ORDER);
        tasksByRank[status.source()]++;
        next = task.to();
      } else {
        comm.sendValue(new Stop(), ORDERS, status.source(), ORDER);
        workers--;
      }
    }
    // Anything is left only if there are no workers.
    tasksByRank[MANAGER] = (int) Math.ceilDiv(limit - next, RANGE);
    return primes + countPrimes(next, limit);
  }

  static void work(Communicator comm) {
    comm.send(Span.of(new long[] {0}), MANAGER, RESULT);
    while (comm.receiveValue(ORDERS, MANAGER, ORDER) instanceof Count(long from, long to)) {
      comm.send(Span.of(new long[] {countPrimes(from, to)}), MANAGER, RESULT);
    }
  }

  private static long countPrimes(long from, long to) {
    return LongStream.range(from, to).filter(WorkQueue::isPrime).count();
  }

  private static boolean isPrime(long number) {
    for (long divisor = 2; divisor * divisor <= number; divisor++) {
      if (number % divisor == 0) {
        return false;
      }
    }
    return number >= 2;
  }
}
