package dev.tutti.layers;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.grid.Topology;
import dev.tutti.simulator.Simulator;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class HaloTest {
  @Property(tries = 200)
  void halosHoldTheCellsOfTheGlobalArray(
      @ForAll @IntRange(min = 1, max = 4) int axes, @ForAll long seed, @ForAll boolean strict) {
    Random random = new Random(seed);
    Field field = Field.random(random, Lattice.random(random, axes));
    Simulator.of(field.lattice().points().size())
        .seed(strict ? 0 : seed)
        .run(comm -> {
          checkExchanges(comm, field, seed);
        });
  }

  @Test
  void soDoFacesThatAreTooLongForAListOfIndices() {
    List<List<Integer>> oneViewEach = List.of(List.of(500), List.of(3, 4));
    List<List<Integer>> manyViewsEach = List.of(List.of(24), List.of(25), List.of(3, 4));
    for (List<List<Integer>> shares : List.of(oneViewEach, manyViewsEach)) {
      Lattice lattice = Lattice.random(new Random(1), shares.stream().map(List::size).toList());
      Field field = new Field(lattice, shares, Collections.nCopies(shares.size(), 3), 3, true);
      Simulator.run(
          2,
          comm -> {
            checkExchanges(comm, field, 0);
          });
    }
  }

  /** Has three exchanges of one plan pending at once, one in each form, and repeats them. */
  static void checkExchanges(Communicator comm, Field field, long seed) {
    int rank = comm.rank();
    Halo halo = field.plan(Grid.of(comm, field.lattice().topology()));
    Span[] arrays = new Span[3];
    for (int i = 0; i < arrays.length; i++) {
      arrays[i] = Storage.pick(seed + i, rank).copyOf(Span.zeros(ElementType.INT, halo.length()));
    }
    try (PersistentRequest persistent = halo.prepare(arrays[0])) {
      for (int round = 0; round < 2; round++) {
        for (int i = 0; i < arrays.length; i++) {
          Span.of(field.array(rank, 100_000 * (3 * round + i), false)).copyTo(arrays[i]);
        }
        persistent.start();
        Request async = halo.exchangeAsync(arrays[1]);
        halo.exchange(arrays[2]);
        Request.awaitAll(async, persistent);
        for (int i = 0; i < arrays.length; i++) {
          assertThat(arrays[i].toIntArray())
              .as("array %d of rank %d in %s", i, rank, field)
              .isEqualTo(field.array(rank, 100_000 * (3 * round + i), true));
        }
      }
    }
  }

  @Test
  void anExchangeAdvancesDuringOtherCallsAndMeetsNoWildcard() {
    Simulator.run(
        4,
        comm -> {
          Grid grid = Grid.of(comm, Topology.of(2, 2).periodic(0, 1));
          int[] array = {0, 0, 0, 0, comm.rank(), 0, 0, 0, 0};
          Request exchange =
              Halo.withCorners(grid, new long[] {1, 1}, 1).exchangeAsync(Span.of(array));
          if (comm.isRoot()) {
            assertThat(comm.receive(Communicator.ANY_SOURCE, Communicator.ANY_TAG).tag())
                .isEqualTo(5);
          }
          exchange.await();
          if (comm.rank() == 1) {
            comm.send(Span.of(array), 0, 5);
          }
          assertThat(array[0]).isEqualTo(3 - comm.rank());
        });
  }

  @Test
  void thousandsOfRanksExchangeAHalo() {
    Simulator.run(
        5000,
        comm -> {
          Grid grid = Grid.of(comm, Topology.automatic(2).periodic(0, 1));
          int[] array = {0, 0, 0, 0, comm.rank(), 0, 0, 0, 0};
          Halo.withCorners(grid, new long[] {1, 1}, 1).exchange(Span.of(array));
          assertThat(array[2])
              .isEqualTo((comm.rank() / 50 + 99) % 100 * 50 + (comm.rank() + 1) % 50);
        });
  }

  @Test
  void aRepeatedExchangeAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    int calls = 1000;
    try (Communicator comm = Tutti.open()) {
      Grid grid = Grid.of(comm, Topology.automatic(3).periodic(0, 1, 2).partitioned(0, 2));
      Halo halo = Halo.withCorners(grid, new long[] {4, 5, 6}, 2);
      Span array = Span.zeros(ElementType.DOUBLE, halo.length());
      long least = Long.MAX_VALUE;
      for (int attempt = 0; attempt < 3; attempt++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < calls; i++) {
          halo.exchange(array);
        }
        least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
      }
      assertThat(least).isLessThan(calls);
    }
  }
}
