package dev.tutti.gpu.memory;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.gpu.cuda.Device;
import dev.tutti.gpu.staging.View;
import dev.tutti.spi.Workspace;

/** Computes with kernels, and waits for each. A user's op is Java code, and runs on the host. */
final class DeviceWorkspace implements Workspace {
  private static final long HOST_STEP_BYTES = 16 << 20;

  private final DeviceSpace space;
  private final Device device;
  private final IndexLists lists;
  private final Workspace host = Span.of(new byte[0]).memory().space().openWorkspace();

  DeviceWorkspace(DeviceSpace space) {
    this.space = space;
    device = space.device();
    lists = new IndexLists(space);
  }

  @Override
  public Span allocate(ElementType type, long length) {
    return space.allocate(type, length);
  }

  @Override
  public void free(Span scratch) {
    space.free((DeviceMemory) scratch.memory());
  }

  @Override
  public void copy(Span from, long fromIndex, Span to, long toIndex, long count) {
    View source = space.ready(from, fromIndex, count);
    device.copy(source, space.ready(to, toIndex, count), count * to.type().bytes());
    device.finish();
  }

  @Override
  public void convert(Span from, long fromIndex, Span to, long toIndex, long count) {
    View source = space.ready(from, fromIndex, count);
    device
        .kernels()
        .convert(from.type(), source, to.type(), space.ready(to, toIndex, count), count);
    device.finish();
  }

  @Override
  public void reduce(
      Op op,
      Span left,
      long leftIndex,
      Span right,
      long rightIndex,
      Span result,
      long resultIndex,
      long count) {
    if (op.kind() == Op.Kind.USER) {
      Span target = result.slice(resultIndex, count);
      reduceOnHost(op, left.slice(leftIndex, count), right.slice(rightIndex, count), target);
      return;
    }
    View first = space.ready(left, leftIndex, count);
    View second = space.ready(right, rightIndex, count);
    View target = space.ready(result, resultIndex, count);
    device.kernels().reduce(op, result.type(), first, second, target, count * partsOf(result));
    device.finish();
  }

  @Override
  public void gather(Span from, Span indices, Span to, long toIndex, int width) {
    View target = space.ready(to, toIndex, indices.length() * width);
    device
        .kernels()
        .gather(whole(from), lists.plain(indices), indices.length(), width * partsOf(to), target);
    device.finish();
  }

  @Override
  public void scatter(Span from, long fromIndex, Span indices, Span to, int width) {
    View source = space.ready(from, fromIndex, indices.length() * width);
    device
        .kernels()
        .scatter(source, lists.plain(indices), indices.length(), width * partsOf(to), whole(to));
    device.finish();
  }

  @Override
  public void scatterReduce(Op op, Span from, long fromIndex, Span indices, Span to, int width) {
    Span source = from.slice(fromIndex, indices.length() * width);
    IndexLists.Grouped grouped = lists.grouped(indices);
    long address = grouped.lists().memory().address();
    long targets = grouped.targets().length();
    if (op.kind() != Op.Kind.USER) {
      device
          .kernels()
          .scatterReduce(
              op, to.type(), whole(source), address, targets, width * partsOf(to), whole(to));
      device.finish();
      return;
    }
    // Only the items that change make the trip.
    Span packed = allocate(to.type(), targets * width);
    try {
      gather(to, grouped.targets(), packed, 0, width);
      Span values = packed.copy();
      host.scatterReduce(op, source.copy(), 0, grouped.places(), values, width);
      values.copyTo(packed);
      scatter(packed, 0, grouped.targets(), to, width);
    } finally {
      free(packed);
    }
  }

  @Override
  public void close() {
    lists.close();
    host.close();
  }

  private void reduceOnHost(Op op, Span left, Span right, Span result) {
    long step = Math.ceilDiv(HOST_STEP_BYTES / result.type().bytes(), op.width()) * op.width();
    for (long done = 0; done < result.length(); done += step) {
      long count = Math.min(step, result.length() - done);
      Span value = left.slice(done, count).copy();
      host.reduce(op, value, 0, right.slice(done, count).copy(), 0, value, 0, count);
      value.copyTo(result.slice(done, count));
    }
  }

  /** How many elements of a view each of the span's is. */
  private static int partsOf(Span span) {
    return span.type().bytes() / span.parts().type().bytes();
  }

  private View whole(Span span) {
    return space.ready(span, 0, span.length());
  }
}
