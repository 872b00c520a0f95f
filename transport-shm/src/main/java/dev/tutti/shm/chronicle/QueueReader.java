package dev.tutti.shm.chronicle;

import static java.util.Objects.requireNonNull;

import dev.tutti.sharedmemory.channel.FrameReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.ExcerptTailer;
import net.openhft.chronicle.wire.DocumentContext;
import org.jspecify.annotations.Nullable;

/** Tails a queue, and deletes each file that it has left behind. */
final class QueueReader implements FrameReader, AutoCloseable {
  private final QueueFolder folder;
  private final Acknowledgement acknowledgement;
  private final ChronicleQueue queue;
  private final ExcerptTailer tailer;

  private int filesConsumed;
  private @Nullable DocumentContext current;
  private long frame;

  QueueReader(QueueFolder folder, Acknowledgement acknowledgement) {
    this.folder = folder;
    this.acknowledgement = acknowledgement;
    this.queue = folder.openQueue(() -> filesConsumed);
    this.tailer = queue.createTailer();
  }

  @Override
  public boolean hasFrame() {
    if (current != null) {
      return true;
    }
    DocumentContext document = tailer.readingDocument();
    if (!document.isPresent()) {
      return false;
    }
    current = document;
    Bytes<?> body = requireNonNull(document.wire()).bytes();
    frame = DocumentLayout.frameAddress(body.addressForRead(body.readPosition()));
    if (tailer.cycle() > filesConsumed) {
      deleteConsumedFile();
    }
    return true;
  }

  /** A frame in the next file proves that both ends have unmapped this one. */
  private void deleteConsumedFile() {
    try {
      folder.deleteCycle(filesConsumed);
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
    acknowledgement.setFilesConsumed(++filesConsumed);
  }

  @Override
  public int kind() {
    return DocumentLayout.kind(frame);
  }

  @Override
  public long first() {
    return DocumentLayout.first(frame);
  }

  @Override
  public long second() {
    return DocumentLayout.second(frame);
  }

  @Override
  public int payloadBytes() {
    return DocumentLayout.payloadBytes(frame);
  }

  @Override
  public long payloadOffset() {
    return frame + DocumentLayout.HEADER_BYTES;
  }

  @Override
  public MemorySegment memory() {
    return DocumentLayout.MEMORY;
  }

  @Override
  public void release() {
    requireNonNull(current).close();
    current = null;
  }

  @Override
  public void close() {
    queue.close();
  }
}
