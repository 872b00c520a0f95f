package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.ElementType;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.engine.spi.SharedMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a transport with shared memory learns of allocations when calls fail. */
class SharedAllocationTest extends TwoRanks {
  private final List<Boolean> freedWhileMaybeInUse = new ArrayList<>();

  SharedAllocationTest() {
    port.sharedMemory = Optional.of(new Recording());
  }

  @Test
  void aRefusedMessageKeepsNoMemoryAlive() {
    Span memory = comm.allocateInts(1);
    peer.send(ints(2), 0, 0);
    network.deliver();
    assertThatThrownBy(() -> comm.receive(memory, 1, 0)).hasMessageContaining("int[2]");
    comm.free(memory);
    assertThat(freedWhileMaybeInUse).containsExactly(false);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAbandonedSendHidesItsAddressAndKeepsItsMemoryUntilItIsFetched(boolean isFetched) {
    Span memory = comm.allocateInts(LONG);
    boolean[] fails = {false};
    Request request =
        start((steps, _) -> {
          steps.send(memory, 0, LONG, 1, 0);
          steps.until(() -> {
            if (fails[0]) {
              throw new IllegalStateException("no disk");
            }
            return false;
          });
          return false;
        });
    assertThat(network.offers.getFirst().address()).isEqualTo(memory.segment().address());

    fails[0] = true;
    assertThatThrownBy(request::test).hasMessageContaining("no disk");
    assertThat(network.offers.getFirst().address()).isZero();
    comm.free(memory);
    assertThat(freedWhileMaybeInUse).isEmpty();
    if (isFetched) {
      network.offers.getFirst().done();
      comm.free(comm.allocateInts(1));
    }
    assertThat(freedWhileMaybeInUse).hasSize(isFetched ? 2 : 0).doesNotContain(true);
    comm.close();
    assertThat(freedWhileMaybeInUse.getLast()).isEqualTo(!isFetched);
  }

  private final class Recording implements SharedMemory {
    @Override
    public Optional<MemorySegment> allocate(long bytes) {
      return Optional.of(Arena.ofAuto().allocate(bytes, Long.BYTES));
    }

    @Override
    public void free(MemorySegment allocated, boolean mayBeInUse) {
      freedWhileMaybeInUse.add(mayBeInUse);
    }

    @Override
    public long locate(long address) {
      return PRIVATE;
    }

    @Override
    public Span allocationAt(int rank, long location, ElementType type) {
      throw new AssertionError("nothing here has a location");
    }

    @Override
    public long offsetOf(long location) {
      throw new AssertionError("nothing here has a location");
    }
  }
}
