package dev.tutti.testing.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.simulator.Simulator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScratchMemoryTest {
  @ParameterizedTest
  @ValueSource(strings = {"small", "large"})
  void isInTheDatasSpaceBoundedByTheChunkAndFreedAtTheEnd(String algorithm) {
    List<OpaqueSpace> spaces =
        Simulator.of(5)
            .setting("tutti.algorithm", algorithm)
            .setting("tutti.chunk", "4k")
            .run(comm -> {
              OpaqueSpace space = new OpaqueSpace();
              Span all = space.allocate(ElementType.LONG, 25_000);
              Span block = space.allocate(ElementType.LONG, 5_000);
              comm.allreduce(all, Op.SUM);
              comm.reduce(all, Op.SUM, 3);
              comm.scan(all, Op.SUM);
              comm.reduceScatter(all, block, Op.SUM);
              comm.gather(block, all, 1);
              comm.scatter(all, block, 1);
              comm.allgather(block, all);
              comm.alltoall(all, space.allocate(ElementType.LONG, 25_000));
              return space;
            });
    for (OpaqueSpace space : spaces) {
      assertThat(space.peakScratchBytes()).isBetween(1L, 4 * 4096L);
      assertThat(space.scratchBytes()).isZero();
    }
  }
}
