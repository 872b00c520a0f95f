package dev.tutti.cli.bench;

import dev.tutti.Communicator;
import dev.tutti.Span;

/** One operation at one size: its data, its calls, and the check of what they delivered. */
abstract class Cell {
  final Communicator comm;
  final Input input;
  final Span in;
  final Span out;

  /** Uses the start of the buffers. */
  Cell(Buffers buffers, long inputLength, long outputLength) {
    comm = buffers.comm();
    in = buffers.input().slice(0, inputLength);
    out = buffers.output().slice(0, outputLength);
    input = new Input(in, comm.rank(), buffers.rewritten());
  }

  /** The memory that all cells use. */
  record Buffers(Communicator comm, Span input, Span output, boolean rewritten) {}

  static Cell of(TimedCall operation, int length, Buffers buffers) {
    return switch (operation) {
      case BARRIER -> new CollectiveCells.Barrier(buffers);
      case PINGPONG -> new MessageCells.PingPong(buffers, length);
      case ALLREDUCE -> new CollectiveCells.Allreduce(buffers, length);
      case BROADCAST -> new CollectiveCells.Broadcast(buffers, length);
      case ALLTOALLV -> new CollectiveCells.Alltoallv(buffers, length);
      case STREAM -> new MessageCells.Stream(buffers, length);
      case HALO -> HaloCell.onSquareGrid(buffers, length);
      case COLUMNS -> HaloCell.onOneRow(buffers, length);
      case INDEXMAP -> new IndexMapCell(buffers, length);
    };
  }

  /** The length of buffers that serve every operation up to this length. */
  static long room(int length, int ranks) {
    return Math.max((long) length * ranks, HaloCell.room(length));
  }

  abstract void call();

  /** Throws unless the calls since the last reset have delivered what they should. */
  abstract void verify(String name);

  /** The bytes that decide the number of calls in a batch, and the bandwidth. */
  long movedBytes() {
    return in.byteSize();
  }

  /** The messages in one call that follow one another, among which its time is divided. */
  int legs() {
    return 1;
  }

  /** Wipes out the results of earlier calls. */
  void reset() {
    input.reset();
    Doubles.fill(out, _ -> Double.NaN);
  }

  /** Makes so many calls, and returns the seconds that one leg took on this rank. */
  final double time(int calls) {
    double start = comm.time();
    for (int i = 0; i < calls; i++) {
      input.advance();
      call();
    }
    return (comm.time() - start) / calls / legs();
  }
}
