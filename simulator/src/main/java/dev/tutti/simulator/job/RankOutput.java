package dev.tutti.simulator.job;

import dev.tutti.output.LineMerger;
import dev.tutti.simulator.run.Rank;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A standard stream of all ranks, which hands each write to the stream of the calling rank. */
final class RankOutput extends OutputStream {
  private final Function<Integer, OutputStream> newStream;
  private final Runnable beforeOthersWrite;
  private final Charset charset;
  private final boolean shown;
  private final boolean isResult;
  private final Map<Integer, OutputStream> streams = new ConcurrentHashMap<>();

  RankOutput(
      Function<Integer, OutputStream> newStream,
      Runnable beforeOthersWrite,
      Charset charset,
      boolean shown,
      boolean isResult) {
    this.beforeOthersWrite = beforeOthersWrite;
    this.newStream = newStream;
    this.charset = charset;
    this.shown = shown;
    this.isResult = isResult;
  }

  PrintStream printer() {
    return new PrintStream(this, false, charset) {
      // One rank closing its output must not close another's.
      @Override
      public void close() {}
    };
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    Rank rank = Rank.current();
    if (rank == null) {
      beforeOthersWrite.run();
    }
    if (isResult && rank != null) {
      StringBuilder printed =
          rank.result instanceof StringBuilder sofar ? sofar : new StringBuilder();
      rank.result = printed.append(new String(bytes, offset, length, charset));
    }
    if (shown || rank == null) {
      streams
          .computeIfAbsent(rank == null ? LineMerger.NO_RANK : rank.number, newStream)
          .write(bytes, offset, length);
    }
  }
}
