package dev.tutti.engine.algorithm.flat;

import static java.util.Objects.requireNonNull;

import dev.tutti.Span;
import dev.tutti.engine.memory.Workspaces;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;
import dev.tutti.engine.spi.Copier;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.SharedMemory;
import java.lang.foreign.MemorySegment;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Each rank folds its piece straight from all ranks' inputs, and writes it to all their outputs.
 * Every span of every rank must be in shared memory, which the ranks first tell one another. Cost:
 * 2(p - 1) short messages, and each byte is read once and written once.
 */
public final class SharedAllreduce {
  // A block of the result should still be in the cache when it is copied to the peers.
  private static final long LARGEST_BLOCK_BYTES = 32 << 10;

  private final Collective call;
  private final Plan plan;
  private final SharedMemory memory;
  private final Group group;
  private final SharedLocations locations;

  private long at;
  private long end;
  private long blockLength;

  // With a copier, each block is folded in scratch memory and then spread to all outputs.
  private final BooleanSupplier spread = this::spread;
  private @Nullable Copier copier;
  private Span block = Workspaces.NO_SPAN;
  private long count;

  public SharedAllreduce(Collective call, Plan plan, SharedMemory memory, Group group) {
    this.call = call;
    this.plan = plan;
    this.memory = memory;
    this.group = group;
    locations = new SharedLocations(call, memory);
  }

  /** Lists the steps in which the ranks say where their spans are. */
  public void planLocations() {
    locations.plan(plan);
  }

  /** Once they have: says whether all spans are shared, and if so prepares the blocks. */
  public boolean begin(long chunkBytes) {
    if (!locations.areAllShared()) {
      return false;
    }
    call.input.window(0, Long.MAX_VALUE);
    call.output.window(0, Long.MAX_VALUE);
    at = call.pieceAt(call.rank);
    count = 0;
    copier = memory.copierForResult(call.extent() * call.type().bytes());
    end = call.pieceAt(call.rank + 1);
    blockLength = call.wholeItems(Math.min(LARGEST_BLOCK_BYTES, chunkBytes / call.size));
    return true;
  }

  /** Plans the next block, and says whether another follows. */
  public boolean planNext() {
    at += count;
    count = Math.min(blockLength, end - at);
    if (copier == null || count == 0) {
      Span output = call.output.span();
      fold(output, at);
      for (int distance = 1; distance < call.size; distance++) {
        int peer = call.after(call.rank, distance);
        long location = locations.output(peer);
        plan.copy(output, at, allocation(peer, location), index(location), count);
      }
    } else {
      block = plan.scratch(count);
      fold(block, 0);
      plan.until(spread);
    }
    if (at + count < end) {
      return true;
    }
    // No rank may return while another still reads or writes its spans.
    for (int distance = 1; distance < call.size; distance++) {
      plan.signal(call.after(call.rank, distance), call.after(call.rank, -distance));
    }
    return false;
  }

  /** The result may be an input too, so only the last combination is written there. */
  private void fold(Span result, long resultAt) {
    Span slots = call.size > 2 ? plan.partials(call.size / 2 * count) : result;
    for (int half = 1; half < call.size; half *= 2) {
      boolean isLast = half >= call.size - half;
      for (int left = 0; left + half < call.size; left += 2 * half) {
        int right = left + half;
        boolean isLeftInput = half == 1;
        boolean isRightInput = half == 1 || right == call.size - 1;
        plan.reduce(
            isLeftInput ? allocation(left, locations.input(left)) : slots,
            isLeftInput ? index(locations.input(left)) : left / 2 * count,
            isRightInput ? allocation(right, locations.input(right)) : slots,
            isRightInput ? index(locations.input(right)) : right / 2 * count,
            isLast ? result : slots,
            isLast ? resultAt : left / 2 * count,
            count);
      }
    }
  }

  private boolean spread() {
    MemorySegment from = requireNonNull(block.memory().segment());
    for (int rank = 0; rank < call.size; rank++) {
      long location = locations.output(rank);
      Span output = allocation(rank, location);
      requireNonNull(copier)
          .copy(
              from,
              block.byteOffset(0),
              requireNonNull(output.memory().segment()),
              output.byteOffset(index(location)),
              count * call.type().bytes());
    }
    block = Workspaces.NO_SPAN;
    return true;
  }

  private Span allocation(int rank, long location) {
    return memory.allocationAt(group.jobRank(rank), location, call.type());
  }

  private long index(long location) {
    return memory.offsetOf(location) / call.type().bytes() + at;
  }
}
