package dev.tutti.sharedmemory.channel;

/**
 * How much of the file system one channel can be given: from {@code leastBytes} to {@code
 * mostBytes}, in steps of {@code stepBytes}.
 */
public record ChannelSizes(int leastBytes, int mostBytes, int stepBytes) {
  /** The largest size within a share, or the least size if none is. */
  public int fit(long shareBytes) {
    int bytes = Math.clamp(shareBytes, leastBytes, mostBytes);
    return bytes - (bytes - leastBytes) % stepBytes;
  }
}
