package dev.tutti.gpu;

import static dev.tutti.ElementType.BYTE;
import static dev.tutti.ElementType.DOUBLE;
import static dev.tutti.ElementType.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.gpu.cuda.Pointers;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.grid.Topology;
import dev.tutti.simulator.Network;
import dev.tutti.simulator.Simulator;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The public API, in the simulator and on the stand-in driver. */
class GpuTest {
  @BeforeAll
  static void install() throws Exception {
    StandIn.install();
  }

  @Test
  void ranksTakeTheirHostsDevicesInTurnAndAllHearIfThereAreTooFew() {
    threePerHost(4)
        .run(comm -> {
          refused(() -> Gpu.open(comm), "host simulated-host-0 has 3 ranks, but only 2 GPUs");
          try (Gpu gpu = Gpu.open(comm, GpuOptions.fromSystemProperties().withSharing(true))) {
            assertThat(gpu.placements().stream().map(each -> each.device().ordinal()))
                .containsExactly(0, 1, 0, 0);
            assertThat(gpu.placements().get(3).host()).isEqualTo("simulated-host-1");
            assertThat(gpu.reachesPeerToPeer(1)).isEqualTo(comm.rank() < 3);
            assertThat(gpu.route(1).path()).isEqualTo(Route.Path.TRANSPORT);
            assertThatThrownBy(() -> gpu.route(4))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("Gpu.route: rank 4 is outside 0..3");
          }
          return 0;
        });
  }

  @Test
  void allRanksHearIfOneCannotUseItsDevice() {
    StandIn.set("STAND_IN_OLD", "1");
    try {
      threePerHost(2)
          .run(comm -> {
            refused(
                () -> Gpu.open(comm),
                "rank 1 on simulated-host-0 cannot use GPU 1: its compute capability is 5.2");
            return 0;
          });
    } finally {
      StandIn.set("STAND_IN_OLD", "");
    }
  }

  @Test
  void dataIsNeitherReadNorWrittenBeforeTheWorkOnItsStreamIsDone() {
    run(
        2,
        (comm, gpu) -> {
          for (int length : new int[] {8, 300_000}) {
            Span data = gpu.allocate(BYTE, length);
            Span sum = gpu.allocate(BYTE, length);
            CUstream stream = new CUstream();
            gpu.makeCurrent();
            JCudaDriver.cuStreamCreate(stream, 1);
            gpu.setStream(data, stream);
            JCudaDriver.cuMemsetD8Async(gpu.pointer(data), (byte) 3, length, stream);
            JCudaDriver.cuMemsetD8Async(gpu.pointer(sum), (byte) 99, length, null);
            comm.allreduce(data, sum, Op.SUM);
            assertThat(sum.toByteArray()).containsOnly(6);
          }
        });
  }

  @Test
  void aWrappedPointerIsViewedAndStaysItsOwners() {
    run(
        1,
        (_, gpu) -> {
          CUdeviceptr own = new CUdeviceptr();
          Pointer pinned = new Pointer();
          gpu.makeCurrent();
          JCudaDriver.cuMemAlloc(own, 40);
          JCudaDriver.cuMemHostAlloc(pinned, 8, 0);
          Span all = gpu.wrap(own, INT, 10);
          Span.of(IntStream.range(0, 10).toArray()).copyTo(all);
          Span tail = gpu.wrap(gpu.pointer(all.slice(3, 7)), INT, 7);
          assertThat(tail.strided(3, 1, 3).toIntArray()).containsExactly(3, 6, 9);
          assertThat(tail.overlaps(all)).isTrue();
          assertThat(gpu.copyOf(all.strided(2, 2, 4)).toIntArray()).containsExactly(0, 1, 4, 5);
          all.slice(0, 7).copyTo(tail);
          assertThat(all.toIntArray()).containsExactly(0, 1, 2, 0, 1, 2, 3, 4, 5, 6);
          refused(() -> gpu.wrap(own, INT, 11), "has room for 40 bytes, not for int[11]");
          refused(() -> gpu.wrap(own.withByteOffset(2), INT, 1), "is not aligned for ints");
          refused(() -> gpu.wrap(new CUdeviceptr(), INT, 1), "is not memory that CUDA has");
          CUdeviceptr host = Pointers.to(Pointers.addressOf(pinned));
          refused(() -> gpu.wrap(host, INT, 1), "is host memory");
          gpu.free(all);
          gpu.free(tail);
          assertThat(JCudaDriver.cuMemFree(own)).isZero();
          assertThat(JCudaDriver.cuMemFreeHost(pinned)).isZero();
        });
  }

  @Test
  void misuseGetsAClearError() {
    run(
        2,
        (comm, gpu) -> {
          int other = 1 - comm.rank();
          refused(() -> gpu.allocate(DOUBLE, 1L << 40), "out of memory: 8796093022208 bytes");
          refused(() -> Gpu.open(comm, null), "the options are null");
          refused(() -> gpu.allocate(DOUBLE, -1), "length -1 is outside");
          refused(() -> gpu.free(Span.of(new int[1])), "int[1] is not from this Gpu");
          assertThatThrownBy(() -> GpuOptions.fromSystemProperties().withChunkBytes(12))
              .isInstanceOf(IllegalArgumentException.class)
              .hasMessageContaining("multiple of 8");
          Span data = gpu.allocate(INT, 4);
          Span kept = gpu.allocate(INT, 4);
          refused(() -> gpu.setStream(data, JCudaDriver.CU_STREAM_PER_THREAD), "per thread");
          Request pending = comm.receiveAsync(data, other, 0);
          refused(() -> gpu.free(data), "still uses the memory");
          refused(gpu::close, "still uses the memory");
          comm.barrier();
          comm.send(kept, other, 0);
          pending.await();
          gpu.free(data);
          refused(() -> gpu.free(data), "is freed");
          refused(() -> data.getInt(0), "of rank " + comm.rank() + " is freed");
          refused(() -> comm.send(data, other, 0), "is freed");
          gpu.close();
          refused(kept::toIntArray, "its Gpu is closed");
          refused(() -> gpu.allocate(INT, 1), "the Gpu is closed");
        });
  }

  @Test
  void aFailedCallOfTheDriverIsNamed() {
    run(
        1,
        (_, gpu) -> {
          StandIn.set("STAND_IN_FAILS", "cuMemsetD8Async");
          try {
            refused(
                () -> gpu.allocate(INT, 1),
                "cuMemsetD8Async failed on GPU 0 of rank 0: CUDA_ERROR_NOT_SUPPORTED");
          } finally {
            StandIn.set("STAND_IN_FAILS", "");
          }
        });
  }

  @Test
  void aHaloOfThreeAxesMatchesTheHostsAndUploadsItsIndicesOnce() {
    run(
        2,
        (comm, gpu) -> {
          Grid grid = Grid.of(comm, Topology.of(1, 1, 2).periodic(0, 1, 2));
          Halo halo = Halo.faces(grid, new long[] {4, 3, 5}, 2);
          int first = 1000 * comm.rank();
          int[] cells = IntStream.range(first, first + (int) halo.length()).toArray();
          Span device = gpu.copyOf(Span.of(cells));
          halo.exchange(Span.of(cells));
          halo.exchangeAsync(device).await();
          assertThat(device.toIntArray()).isEqualTo(cells);
          comm.barrier();
          long allocations = StandIn.count("Allocations");
          comm.barrier();
          halo.exchangeAsync(device).await();
          assertThat(StandIn.count("Allocations")).isEqualTo(allocations);
        });
  }

  @Test
  void theKernelsAreLoadedOnceForEachDevice() {
    for (int opening = 0; opening < 3; opening++) {
      run(2, (comm, gpu) -> comm.allreduce(gpu.allocate(ElementType.DOUBLE, 1 << 16), Op.SUM));
    }
    assertThat(StandIn.count("Modules")).isEqualTo(2);
  }

  private static Simulator threePerHost(int ranks) {
    Network.Link link = Network.DEFAULT.withinHost();
    return Simulator.of(ranks).network(Network.of(link, link, 3));
  }

  /** Also requires that closing frees all device and pinned memory. */
  private static void run(int ranks, BiConsumer<Communicator, Gpu> body) {
    long before = StandIn.count("Ranges");
    threePerHost(ranks)
        .run(comm -> {
          try (Gpu gpu = Gpu.open(comm)) {
            body.accept(comm, gpu);
          }
          return 0;
        });
    assertThat(StandIn.count("Ranges")).isEqualTo(before);
  }

  private static void refused(ThrowingCallable call, String text) {
    assertThatThrownBy(call).isInstanceOf(TuttiException.class).hasMessageContaining(text);
  }
}
