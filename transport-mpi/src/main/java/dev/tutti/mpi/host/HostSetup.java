package dev.tutti.mpi.host;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.TransportInfo;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Group;
import dev.tutti.mpi.binding.MpiCommunicator;
import dev.tutti.mpi.binding.MpiRequest;
import dev.tutti.sharedmemory.control.ControlFile;
import dev.tutti.sharedmemory.heap.SharedHeap;
import dev.tutti.sharedmemory.protocol.ChannelTransport;
import dev.tutti.sharedmemory.ring.RingChannels;
import dev.tutti.spi.HostName;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.FileSystemException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings the ranks of each host together, in three collectives that all ranks of the job make.
 *
 * <ol>
 *   <li>They agree on a random number for the job, and each makes its {@link RankFile}.
 *   <li>After a barrier, each opens the files that it finds. The lowest rank of a host divides the
 *       space, and writes the control file.
 *   <li>They take a {@link Census}, and each removes its file's name.
 * </ol>
 *
 * A rank that meets a problem goes on to the census, and its whole host then does without rings.
 */
public final class HostSetup {
  private static final long POLL_NANOS = 20_000;

  private final MpiCommunicator comm;
  private final MpiRequest request;
  private final RingSpace space = RingSpace.ofThisProcess();

  private @Nullable RankFile file;
  private @Nullable UnnamedRegions regions;
  private int[] neighbours = {Census.NO_NEIGHBOURS};
  private @Nullable IOException problem;

  private HostSetup(MpiCommunicator comm) {
    this.comm = comm;
    request = comm.newRequest();
  }

  /** {@code endJob} carries out an abort that the rings ask for. */
  public static ClusterHost run(
      MpiCommunicator comm,
      boolean wantsRings,
      TransportInfo info,
      Function<Failure, RuntimeException> endJob)
      throws IOException {
    HostSetup setup = new HostSetup(comm);
    Census census = setup.meet(wantsRings && comm.size() > 1);
    setup.explain(census.hinderedRanks());
    boolean takesTurns = census.isCrowded(comm.rank());
    return new ClusterHost(
        census.placement,
        census.isAnyCrowded(),
        takesTurns,
        census.hasRings(comm.rank())
            ? Optional.of(setup.connect(takesTurns, info, endJob))
            : Optional.empty());
  }

  private Census meet(boolean wantsRings) throws IOException {
    long job = agreeOnNumber();
    try {
      try {
        file = wantsRings ? new RankFile(space, job, comm.rank()) : null;
      } catch (IOException e) {
        problem = e;
      }
      request.barrier();
      await();
      try {
        openNeighbours();
      } catch (IOException e) {
        problem = e;
      }
      return takeCensus();
    } finally {
      if (file != null) {
        file.removeName();
      }
    }
  }

  private long agreeOnNumber() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment number = arena.allocate(JAVA_LONG);
      number.set(JAVA_LONG, 0, ThreadLocalRandom.current().nextLong());
      request.allreduce(number.address(), 1, ElementType.LONG, Op.Kind.SUM);
      await();
      return number.get(JAVA_LONG, 0);
    }
  }

  private void openNeighbours() throws IOException {
    if (file == null) {
      return;
    }
    neighbours = file.neighbours();
    if (neighbours.length == 1) {
      return;
    }
    regions = file.open(neighbours);
    if (neighbours[0] == comm.rank()) {
      RingSpace.Division division = space.divide(neighbours.length);
      MemorySegment memory =
          regions.create(0, 0, ControlFile.fileBytes(neighbours.length), Arena.ofAuto());
      ControlFile.create(memory, neighbours.length, division.ringBytes())
          .grantHeap(division.heapBytes());
    }
  }

  private Census takeCensus() {
    Census.Entry own =
        new Census.Entry(
            HostName.ofThisMachine().hashCode(),
            neighbours[0],
            problem != null,
            Cores.ofThisProcess());
    int entryBytes = Census.Entry.LONGS * Long.BYTES;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment memory = arena.allocate((long) entryBytes * comm.size(), Long.BYTES);
      memory
          .asSlice((long) entryBytes * comm.rank())
          .copyFrom(MemorySegment.ofArray(own.toLongs()));
      request.allgather(memory.address(), entryBytes);
      await();
      long[] all = memory.toArray(JAVA_LONG);
      return new Census(
          IntStream.range(0, comm.size()).mapToObj(rank -> Census.Entry.of(all, rank)).toList());
    }
  }

  /** One rank speaks for the whole job. */
  private void explain(int[] hinderedRanks) {
    if (problem != null && hinderedRanks.length > 0 && hinderedRanks[0] == comm.rank()) {
      System.err.println(
          "tutti: the ranks on %s talk through MPI and not through shared memory, because of rank %d%s: %s"
              .formatted(
                  HostName.ofThisMachine(),
                  comm.rank(),
                  hinderedRanks.length == 1
                      ? ""
                      : " (%d more ranks have such a problem)".formatted(hinderedRanks.length - 1),
                  problem instanceof FileSystemException ? problem : problem.getMessage()));
    }
  }

  /**
   * Each file's region 0 is for the control file, the next are its rings, and the rest its heap.
   */
  private ChannelTransport connect(
      boolean takesTurns, TransportInfo info, Function<Failure, RuntimeException> endJob)
      throws IOException {
    UnnamedRegions all = requireNonNull(regions);
    Group members = Group.of(0, neighbours);
    int self = members.rankOf(comm.rank());
    ControlFile control =
        ControlFile.open(all.open(0, 0, Arena.global()), members.size(), space.directory());
    if (takesTurns) {
      control.markCrowded();
    }
    return new ChannelTransport(
        self,
        members,
        info,
        control,
        new RingChannels(all.after(1), control.channelBytes(), Arena.global()),
        new SharedHeap(self, members, all.after(1L + members.size()), control),
        endJob);
  }

  private void await() {
    while (!request.test()) {
      LockSupport.parkNanos(POLL_NANOS);
    }
  }
}
