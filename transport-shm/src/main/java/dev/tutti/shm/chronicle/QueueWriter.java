package dev.tutti.shm.chronicle;

import static dev.tutti.shm.chronicle.DocumentLayout.HEADER_BYTES;
import static java.util.Objects.requireNonNull;

import dev.tutti.sharedmemory.channel.FrameWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.ExcerptAppender;
import net.openhft.chronicle.wire.DocumentContext;
import org.jspecify.annotations.Nullable;

/** Appends frames to a queue, and stays within a window of files that the reader moves on. */
final class QueueWriter implements FrameWriter, AutoCloseable {
  /** Room for what Chronicle adds around a frame: headers, an index block and the end marker. */
  private static final int SLACK_BYTES = 2048;

  private final QueueFolder folder;
  private final Acknowledgement acknowledgement;
  private final ChronicleQueue queue;
  private final ExcerptAppender appender;

  private int cycle;
  private int framesInFile;
  private long bytesInFile;

  private @Nullable DocumentContext claimed;
  private long claimedFrame;
  private int claimedBytes;

  QueueWriter(QueueFolder folder, Acknowledgement acknowledgement) {
    this.folder = folder;
    this.acknowledgement = acknowledgement;
    this.queue = folder.openQueue(() -> cycle);
    this.appender = queue.createAppender();
  }

  @Override
  public long claim(int payloadBytes) {
    if (claimed != null) {
      claimed = null;
      appender.rollbackIfNotComplete();
    }
    boolean isFileFull =
        framesInFile == QueueFolder.MAX_FRAMES_PER_FILE
            || bytesInFile + payloadBytes + SLACK_BYTES > folder.fileBytes();
    if (isFileFull && !roll()) {
      return NO_ROOM;
    }
    DocumentContext document = appender.writingDocument();
    claimed = document;
    Bytes<?> body = requireNonNull(document.wire()).bytes();
    long bodyAddress = body.addressForWrite(body.writePosition());
    claimedFrame = DocumentLayout.frameAddress(bodyAddress);
    claimedBytes = payloadBytes;
    body.writeSkip(claimedFrame - bodyAddress + HEADER_BYTES + payloadBytes);
    return claimedFrame + HEADER_BYTES;
  }

  private boolean roll() {
    if (cycle + 1 - acknowledgement.filesConsumed() >= QueueChannels.WINDOW_FILES) {
      return false;
    }
    try {
      folder.reserveCycle(cycle + 1);
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
    cycle++;
    framesInFile = 0;
    bytesInFile = 0;
    return true;
  }

  @Override
  public MemorySegment memory() {
    return DocumentLayout.MEMORY;
  }

  @Override
  public void publish(int kind, long first, long second) {
    DocumentContext document = requireNonNull(claimed);
    claimed = null;
    DocumentLayout.writeHeader(claimedFrame, kind, claimedBytes, first, second);
    bytesInFile = requireNonNull(document.wire()).bytes().writePosition();
    framesInFile++;
    document.close();
  }

  @Override
  public void close() {
    queue.close();
  }
}
