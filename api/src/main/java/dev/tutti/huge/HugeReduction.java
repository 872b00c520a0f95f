package dev.tutti.huge;

import static java.util.Objects.requireNonNull;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import java.util.function.Consumer;

/**
 * Reduces a span of any length in place, one chunk after another, so that scratch memory is bounded
 * by the chunk and progress can be shown. The result has the same bits as {@link
 * Communicator#allreduce(Span, Op)} or {@link Communicator#reduce(Span, Op, int)}, whatever the
 * chunk size. It is immutable.
 *
 * {@snippet :
 * Span data = Span.of(new float[1 << 16]);
 * HugeReduction.inChunksOf(64 << 10)
 *     .reportingTo((done, all) -> comm.printOnce(done + " of " + all))
 *     .allreduce(comm, data, Op.SUM);
 * }
 */
public final class HugeReduction {
  /** Hears how far a reduction has come on this rank. */
  @FunctionalInterface
  public interface Progress {
    /** Called on the caller's thread after each chunk, with counts of elements. */
    void report(long done, long total);
  }

  private final long chunkBytes;
  private final Progress progress;

  private HugeReduction(long chunkBytes, Progress progress) {
    this.chunkBytes = chunkBytes;
    this.progress = progress;
  }

  /**
   * Works on as many whole items at a time as fit in so many bytes. A reduction is refused unless
   * that is at least one, and all ranks give the same size.
   */
  public static HugeReduction inChunksOf(long bytes) {
    return new HugeReduction(bytes, (_, _) -> {});
  }

  /** This reduction with progress reports, which need not be asked for on every rank. */
  public HugeReduction reportingTo(Progress progress) {
    return new HugeReduction(chunkBytes, requireNonNull(progress, "progress"));
  }

  /** Collectively gives every rank the reduction, in place. */
  public void allreduce(Communicator comm, Span data, Op op) {
    long step = new Chunking("HugeReduction.allreduce", comm).agree(data, op, chunkBytes, -1);
    run(data, step, chunk -> comm.allreduce(chunk, op));
  }

  /** Collectively gives the root the reduction, in place; the other ranks keep their data. */
  public void reduce(Communicator comm, Span data, Op op, int root) {
    long step = new Chunking("HugeReduction.reduce", comm).agree(data, op, chunkBytes, root);
    run(data, step, chunk -> comm.reduce(chunk, op, root));
  }

  /** An empty span is one chunk, so that its op and root are checked too. */
  private void run(Span data, long step, Consumer<Span> reduction) {
    long done = 0;
    do {
      long count = Math.min(step, data.length() - done);
      reduction.accept(data.slice(done, count));
      done += count;
      progress.report(done, data.length());
    } while (done < data.length());
  }
}
