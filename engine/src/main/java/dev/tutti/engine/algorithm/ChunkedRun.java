package dev.tutti.engine.algorithm;

import static java.util.Objects.requireNonNull;

import dev.tutti.ElementType;
import dev.tutti.engine.algorithm.flat.SharedAllreduce;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;
import dev.tutti.engine.spi.Group;
import dev.tutti.spi.Steps;
import org.jspecify.annotations.Nullable;

/** Runs a collective's algorithm over its data, one chunk per stage. */
public final class ChunkedRun {
  private enum Phase {
    /** The ranks are about to tell one another whether their spans are in shared memory. */
    LOCATING,
    LOCATED,
    SHARED_BLOCKS,
    CHUNKS
  }

  private final Collective call;
  private final Plan plan;
  private final Tuning settings;
  private final RankLayout layout;
  private final Group group;
  private final long usualChunkBytes;
  private Algorithm algorithm = Algorithm.DISSEMINATION_BARRIER;
  private Phase phase = Phase.CHUNKS;
  private @Nullable SharedAllreduce shared;
  private @Nullable FloatReduction inFloats;
  private long extent;
  private long bytes;
  private boolean runsOnFloats;
  private long window;
  private long start;
  private boolean mayMeetDevices;
  private @Nullable DeviceCount deviceCount;
  private boolean countsDevicesFirst;

  /** Plans the calls that {@code call} will describe into {@code steps}. */
  public ChunkedRun(Collective call, Steps steps, Tuning settings, RankLayout layout, Group group) {
    this.call = call;
    this.plan = new Plan(call, steps);
    this.settings = settings;
    this.layout = layout;
    this.group = group;
    usualChunkBytes =
        layout.hosts == null
            ? settings.chunkBytes(call.size)
            : settings.chunkBytesAcrossHosts(call.size);
  }

  /** Says at the start of a call whether any rank may have a device. All ranks say the same. */
  public void mayMeetDevices(boolean may) {
    mayMeetDevices = may;
  }

  /** Prepares for the call that is described now, whose messages carry the tag. */
  public void begin(long tag) {
    plan.useTag(tag);
    extent = call.extent();
    ElementType partialType = call.partialType();
    bytes = extent * partialType.bytes();
    algorithm = Algorithm.select(call, bytes, settings, layout);
    runsOnFloats = partialType != call.type() && algorithm.isForSmallData();
    phase = algorithm == Algorithm.SHARED_ALLREDUCE ? Phase.LOCATING : Phase.CHUNKS;
    start = 0;
    useChunk(usualChunkBytes);
    countsDevicesFirst = mayMeetDevices && window < extent && !settings.fixesChunk();
  }

  private void useChunk(long chunkBytes) {
    window =
        switch (algorithm.chunk) {
          case NONE -> Long.MAX_VALUE;
          case OF_THE_DATA -> bytes <= chunkBytes ? Long.MAX_VALUE : call.wholeItems(chunkBytes);
          case OF_ALL_BLOCKS -> call.wholeItems(chunkBytes / call.size);
          case OF_ALL_SUBTREES ->
              call.wholeItems(chunkBytes / requireNonNull(layout.hosts).placement.subtrees());
        };
  }

  /** Plans the next stage, and says whether another follows. */
  public boolean planNext() {
    return phase == Phase.CHUNKS ? planChunk() : planShared();
  }

  /** Whether peers may know where this call's spans are, and read and write them directly. */
  public boolean hasToldLocations() {
    return phase == Phase.LOCATED || phase == Phase.SHARED_BLOCKS;
  }

  private boolean planChunk() {
    if (countsDevicesFirst) {
      countsDevicesFirst = false;
      deviceCount = new DeviceCount(call, plan);
      return true;
    }
    if (deviceCount != null) {
      useChunk(deviceCount.chunkBytes(usualChunkBytes));
      deviceCount = null;
    }
    call.input.window(start, window);
    call.output.window(start, window);
    if (runsOnFloats) {
      inFloats().plan(algorithm, layout);
    } else {
      algorithm.plan(call, plan, layout);
    }
    if (window >= extent - start) {
      return false;
    }
    start += window;
    return true;
  }

  private FloatReduction inFloats() {
    if (inFloats == null) {
      inFloats = new FloatReduction(call, plan);
    }
    return inFloats;
  }

  private boolean planShared() {
    if (shared == null) {
      shared = new SharedAllreduce(call, plan, requireNonNull(layout.sharedMemory()), group);
    }
    SharedAllreduce allreduce = shared;
    if (phase == Phase.LOCATING) {
      allreduce.planLocations();
      phase = Phase.LOCATED;
      return true;
    }
    if (phase == Phase.LOCATED) {
      phase = allreduce.begin(usualChunkBytes) ? Phase.SHARED_BLOCKS : Phase.CHUNKS;
    }
    return phase == Phase.CHUNKS ? planChunk() : allreduce.planNext();
  }
}
