package dev.tutti.bench;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.bench.report.Ratio;
import dev.tutti.bench.report.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/**
 * Prints the share of a core that rank 0's whole process uses while it waits for rank 1, and how
 * late it notices the message that ends a wait.
 */
public final class Idle {
  private static final Duration WAIT = Duration.ofSeconds(5);

  private final Communicator comm;
  private final Table table = new Table(List.of("Blocked for 5 s in", "Rank", "Its parent"));
  private final Table delays =
      new Table(List.of("After a wait of", "Noticed late by, ms", "Range", "Rank"));

  private Idle(Communicator comm) {
    this.comm = comm;
  }

  public static void main(String[] args) {
    Tutti.run(comm -> new Idle(comm).run());
  }

  private void run() throws InterruptedException {
    Span data = Span.of(new double[1 << 17]);
    measure("A receive", () -> move(data, 1));
    measure("A send of 1 MiB", () -> move(data, 0));
    measure("An allreduce of 1 MiB", () -> comm.allreduce(data, Op.SUM));
    measureDelay("20 ms", Duration.ofMillis(20), 101);
    measureDelay("200 ms", Duration.ofMillis(200), 15);
    measureDelay("1 s", Duration.ofSeconds(1), 7);
    comm.printOnce(table + "\n" + delays);
  }

  /** Each message holds the time at which it was sent. The JVMs of one host share that clock. */
  private void measureDelay(String name, Duration wait, int messages) throws InterruptedException {
    long[] sent = new long[1];
    Span data = Span.of(sent);
    List<Double> milliseconds = new ArrayList<>();
    move(data, 1);
    long before = cpuNanos(ProcessHandle.current());
    comm.barrier();
    long start = System.nanoTime();
    for (int i = 0; i < messages; i++) {
      if (comm.rank() == 1) {
        // Equal waits would meet a rank that polls at the same point of its period each time.
        TimeUnit.NANOSECONDS.sleep(wait.toNanos() + wait.toNanos() * i / (10L * messages));
        sent[0] = System.nanoTime();
      }
      move(data, 1);
      milliseconds.add((System.nanoTime() - sent[0]) / 1e6);
    }
    long waited = System.nanoTime() - start;
    long own = cpuNanos(ProcessHandle.current()) - before;
    Ratio delay = Ratio.medianOf(milliseconds);
    delays.add(List.of(name, Ratio.format(delay.value()), delay.range(), percent(own, waited)));
  }

  private void move(Span data, int sender) {
    if (comm.rank() == sender) {
      comm.send(data, 1 - sender, 0);
    } else {
      comm.receive(data, sender, 0);
    }
  }

  private void measure(String name, Runnable call) throws InterruptedException {
    call.run(); // The first call also loads classes and makes channels.
    ProcessHandle self = ProcessHandle.current();
    ProcessHandle parent = self.parent().orElseThrow();
    long ownBefore = cpuNanos(self);
    long parentsBefore = cpuNanos(parent);
    comm.barrier();
    long start = System.nanoTime();
    if (comm.rank() == 1) {
      Thread.sleep(WAIT);
    }
    call.run();
    long waited = System.nanoTime() - start;
    if (waited < WAIT.toNanos() / 2) {
      throw new IllegalStateException(name + " did not block");
    }
    long own = cpuNanos(self) - ownBefore;
    long parents = cpuNanos(parent) - parentsBefore;
    table.add(List.of(name, percent(own, waited), percent(parents, waited)));
  }

  private static long cpuNanos(ProcessHandle process) {
    return process.info().totalCpuDuration().orElseThrow().toNanos();
  }

  private static String percent(long part, long whole) {
    return String.format(Locale.ROOT, "%.1f%%", 100.0 * part / whole);
  }
}
