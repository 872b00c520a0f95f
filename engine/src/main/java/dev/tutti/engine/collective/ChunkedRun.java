package dev.tutti.engine.collective;

import dev.tutti.engine.EngineSettings;
import dev.tutti.spi.Steps;

/** Runs a collective's algorithm over its data, one chunk per stage. */
public final class ChunkedRun {
  private final Collective call;
  private final Plan plan;
  private final EngineSettings settings;

  private Algorithm algorithm = Algorithm.DISSEMINATION_BARRIER;
  private long extent;
  private long window;
  private long start;

  /** Plans the calls that {@code call} will describe into {@code steps}. */
  public ChunkedRun(Collective call, Steps steps, EngineSettings settings) {
    this.call = call;
    this.plan = new Plan(call, steps);
    this.settings = settings;
  }

  /** Prepares for the call that is described now, whose messages carry the tag. */
  public void begin(long tag) {
    plan.useTag(tag);
    int elementBytes = call.type().bytes();
    extent = call.extent();
    algorithm = Algorithm.select(call, extent * elementBytes, settings.algorithms());
    start = 0;
    long chunkBytes = settings.chunkBytes(call.size);
    window =
        switch (algorithm.chunk) {
          case NONE -> Long.MAX_VALUE;
          case OF_THE_DATA -> wholeItems(chunkBytes, elementBytes);
          case OF_ALL_BLOCKS -> wholeItems(chunkBytes / call.size, elementBytes);
        };
  }

  /** Plans the next chunk, and says whether another follows. */
  public boolean planNext() {
    call.input.window(start, window);
    call.output.window(start, window);
    algorithm.plan(call, plan);
    if (window >= extent - start) {
      return false;
    }
    start += window;
    return true;
  }

  private long wholeItems(long bytes, int elementBytes) {
    return Math.max(1, bytes / ((long) elementBytes * call.width())) * call.width();
  }
}
