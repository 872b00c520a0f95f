package dev.tutti.mpi.protocol;

import dev.tutti.Span;
import dev.tutti.engine.spi.Call;
import dev.tutti.mpi.binding.MpiReduction;
import dev.tutti.mpi.binding.MpiRequest;
import org.jspecify.annotations.Nullable;

/** Runs one of MPI's non-blocking collectives at a time. */
final class VendorCall {
  // MPI takes a collective whole, so this bounds the scratch memory.
  private static final long MOST_BYTES = 256 << 20;

  private final MpiRequest request;
  private final NativeView input = new NativeView();
  private final NativeView output = new NativeView();
  private @Nullable Span result;

  VendorCall(MpiRequest request) {
    this.request = request;
  }

  /** Depends only on the kind, type, length and op, which all ranks share. */
  static boolean suits(Call call) {
    return switch (call.kind()) {
      case BARRIER -> true;
      case BROADCAST, ALLGATHER, ALLTOALL -> fits(dataOf(call));
      case ALLREDUCE ->
          fits(dataOf(call))
              && MpiReduction.isJavas(dataOf(call).type(), call.op().orElseThrow().kind());
      default -> false;
    };
  }

  void start(Call call) {
    result = null;
    switch (call.kind()) {
      case BARRIER -> request.barrier();
      case BROADCAST -> broadcast(dataOf(call), call.rank(), call.peer());
      default -> combine(call, call.input().orElseThrow(), dataOf(call));
    }
  }

  /** Whether the collective is complete, and its result in place. */
  boolean test() {
    if (!request.test()) {
      return false;
    }
    if (result != null) {
      output.writeBack(result);
      result = null;
    }

    return true;
  }

  private void broadcast(Span data, int rank, int root) {
    if (rank == root) {
      request.broadcast(input.filledFrom(data), (int) data.byteSize(), root);
    } else {
      result = data;
      output.of(data);
      request.broadcast(output.address(), (int) data.byteSize(), root);
    }
  }

  private void combine(Call call, Span send, Span receive) {
    result = receive;
    Span view = output.of(receive);
    int blockBytes = (int) (receive.byteSize() / call.group().size());
    switch (call.kind()) {
      case ALLGATHER -> {
        send.copyTo(view.slice(call.rank() * send.length(), send.length()));
        request.allgather(output.address(), blockBytes);
      }
      case ALLTOALL -> request.alltoall(input.filledFrom(send), output.address(), blockBytes);
      default -> {
        send.copyTo(view);
        request.allreduce(
            output.address(), (int) send.length(), send.type(), call.op().orElseThrow().kind());
      }
    }
  }

  private static Span dataOf(Call call) {
    return call.output().or(call::input).orElseThrow();
  }

  private static boolean fits(Span data) {
    return data.length() > 0 && data.byteSize() <= MOST_BYTES;
  }
}
