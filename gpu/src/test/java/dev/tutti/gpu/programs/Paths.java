package dev.tutti.gpu.programs;

import static dev.tutti.ElementType.INT;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.TuttiException;
import dev.tutti.gpu.Gpu;
import dev.tutti.gpu.GpuOptions;
import dev.tutti.gpu.StandIn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;

/** Two processes that each see one device. Rank 1 prints how rank 0's messages have come. */
public final class Paths {
  private static final int LENGTH = 100_000;

  private final Communicator comm;
  private final GpuOptions options = GpuOptions.fromSystemProperties().withChunkBytes(1 << 15);

  private Paths(Communicator comm) {
    this.comm = comm;
  }

  /** Takes the stand-in driver's file, and the names of variables to set for it. */
  public static void main(String[] args) {
    Tutti.run(comm -> {
      Arrays.stream(args).skip(1).forEach(name -> StandIn.set(name, "1"));
      StandIn.set("STAND_IN_DEVICES", "2");
      StandIn.set("CUDA_VISIBLE_DEVICES", Integer.toString(1 - comm.rank()));
      System.load(args[0]);
      Paths paths = new Paths(comm);
      paths.withFailing("nothing", "nothing");
      paths.withFailing("nothing", "cuIpcOpenMemHandle_v2");
      paths.withFailing("cuIpcGetMemHandle", "nothing");
      paths.withFailing("cuIpcGetMemHandle", "cuMemHostRegister_v2");
      paths.withFailing("cuMemHostRegister_v2", "cuIpcOpenMemHandle_v2");
      StandIn.set("STAND_IN_FAILS", "");
      paths.freeWhatThePeerHasMapped();
      paths.allreduceInOneChunk();
      Endings.hearLateAnswers(comm);
      require(StandIn.count("Ranges") == 0, "memory has leaked");
      paths.freeAfterThePeerHasFinished();
    });
  }

  private void withFailing(String atSender, String atReceiver) {
    StandIn.set("STAND_IN_FAILS", comm.isRoot() ? atSender : atReceiver);
    long importsBefore = StandIn.count("Imports");
    try (Gpu gpu = Gpu.open(comm, options)) {
      Span device = gpu.allocate(INT, 24 * LENGTH);
      Span host = Span.zeros(INT, LENGTH);
      Span strided = device.slice(1, 3 * LENGTH).strided(LENGTH / 2, 3, 5).slice(2, LENGTH);
      Span plain = device.slice(7, LENGTH);
      pass(strided, plain, 1);
      pass(plain, strided, 2);
      pass(box(device, 4), box(device, 3), 6);
      pass(box(device, 5), plain, 7);
      pass(plain, host, 3);
      pass(host, plain, 4);
      manyAtOnceInReverse(device);
      tooLong(plain);
      pass(plain, plain, 5);
      say(gpu.route(0) + ", handles opened: " + (StandIn.count("Imports") - importsBefore));
    }
  }

  /** A ticket can describe a box of up to four axes. */
  private static Span box(Span array, int axes) {
    long[] shape = new long[axes];
    long[] start = new long[axes];
    long[] size = new long[axes];
    Arrays.fill(shape, 11);
    Arrays.fill(start, 1);
    Arrays.fill(size, 10);
    size[0] = LENGTH / Math.powExact(10, axes - 1);
    shape[0] = size[0] + 1;
    return array.slice(0, shape[0] * Math.powExact(11, axes - 1)).box(shape, start, size);
  }

  private void pass(Span from, Span to, int seed) {
    if (comm.isRoot()) {
      Span.of(values(seed)).copyTo(from);
      comm.send(from, 1, 0);
    } else {
      comm.receive(to, 0, 0);
      require(Arrays.equals(to.toIntArray(), values(seed)), "message " + seed + " is damaged");
    }
  }

  private void manyAtOnceInReverse(Span device) {
    List<Request> requests = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      int tag = comm.isRoot() ? i : 11 - i;
      Span part = device.slice((long) tag * LENGTH, LENGTH);
      if (comm.isRoot()) {
        Span.of(values(tag)).copyTo(part);
        requests.add(comm.sendAsync(part, 1, tag));
      } else {
        comm.probe(0, tag);
        requests.add(comm.receiveAsync(part, 0, tag));
      }
    }
    Request.awaitAll(requests);
    for (int i = 0; i < 12; i++) {
      int[] part = device.slice((long) i * LENGTH, LENGTH).toIntArray();
      require(Arrays.equals(part, values(i)), "part " + i + " is damaged");
    }
  }

  private void tooLong(Span data) {
    try {
      pass(data, data.slice(0, 5), 6);
      require(comm.isRoot(), "a long message fitted a short span");
    } catch (TuttiException e) {
      require(e.kind() == TuttiException.Kind.TRUNCATION, e.toString());
    }
  }

  // The stand-in ends a process that frees mapped memory, or that opens a stale handle.
  private void freeWhatThePeerHasMapped() {
    try (Gpu gpu = Gpu.open(comm, options)) {
      for (int round = 0; round < 3; round++) {
        Span allocated = gpu.allocate(INT, LENGTH);
        pass(allocated, allocated, round);
        gpu.free(allocated);
        comm.barrier(); // Rank 1 has to let go while it waits here.
        CUdeviceptr own = new CUdeviceptr();
        JCudaDriver.cuMemAlloc(own, 8 + 4 * LENGTH);
        Span wrapped = gpu.wrap(own.withByteOffset(8), INT, LENGTH);
        pass(wrapped, wrapped, round + 10);
        gpu.free(wrapped);
        JCudaDriver.cuMemFree(own);
      }
    }
  }

  private void allreduceInOneChunk() {
    try (Gpu gpu = Gpu.open(comm, options);
        Communicator derived = comm.duplicate()) {
      Span data = gpu.allocate(INT, 10 * LENGTH);
      Span.of(values(1)).copyTo(data.slice(9 * LENGTH, LENGTH));
      long before = StandIn.count("Launches");
      derived.allreduce(data, Op.SUM);
      say("kernels in an allreduce: " + (StandIn.count("Launches") - before));
      Span mixed = comm.isRoot() ? data.copy() : data;
      derived.allreduce(mixed, Op.SUM);
      int[] sums = mixed.slice(9 * LENGTH, LENGTH).toIntArray();
      require(Arrays.equals(sums, values(4)), "the sums are wrong");
    }
  }

  private void freeAfterThePeerHasFinished() {
    Gpu gpu = Gpu.open(comm, options);
    Span data = gpu.allocate(INT, LENGTH);
    pass(data, data, 1);
    if (comm.isRoot()) {
      gpu.free(data);
      gpu.close();
    }
  }

  private static int[] values(int seed) {
    return IntStream.range(0, LENGTH).map(i -> (i + 1) * seed).toArray();
  }

  private void say(String line) {
    if (!comm.isRoot()) {
      System.out.println(line);
    }
  }

  static void require(boolean condition, String problem) {
    if (!condition) {
      throw new AssertionError(problem);
    }
  }
}
