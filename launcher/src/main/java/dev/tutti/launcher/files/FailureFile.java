package dev.tutti.launcher.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The job's first failure. The launcher writes the whole file in advance, so a rank can fill it in
 * on a full file system.
 *
 * <pre>
 * 0            4        8               12
 * | rank + 1   | status | report length | report, UTF-8 ...
 * </pre>
 *
 * A rank of zero means that nobody has failed, and a status of zero that the report is unfinished.
 */
public final class FailureFile {
  private static final int STATUS_OFFSET = 4;
  private static final int LENGTH_OFFSET = 8;
  private static final int REPORT_OFFSET = 12;
  private static final int FILE_BYTES = 128 * 1024;
  private static final int MAX_REPORT_BYTES = FILE_BYTES - REPORT_OFFSET;
  private static final long LOCK_OFFSET = 1L << 30;

  private final Path path;

  public FailureFile(Path directory) {
    this.path = directory.resolve("launcher.failure");
  }

  public void create() throws IOException {
    Files.write(path, new byte[FILE_BYTES]);
  }

  public boolean exists() {
    return Files.exists(path);
  }

  /** Returns whether this rank is the first to fail, and so has to {@link #write}. */
  public boolean claim(int rank) throws IOException {
    Thread.interrupted(); // An interrupt would close the channel.
    // The lock is far past the end, because Windows lets nobody else read or write a locked range.
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
        FileLock _ = file.getChannel().lock(LOCK_OFFSET, 1, /* shared= */ false)) {
      if (file.readInt() != 0) {
        return false;
      }
      writeInt(file, 0, rank + 1);
      return true;
    }
  }

  public void write(int status, String report) throws IOException {
    byte[] text = report.substring(0, Math.min(report.length(), FILE_BYTES)).getBytes(UTF_8);
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.seek(REPORT_OFFSET);
      file.write(text, 0, Math.min(text.length, MAX_REPORT_BYTES));
      writeInt(file, LENGTH_OFFSET, text.length);
      writeInt(file, STATUS_OFFSET, status >= 1 && status <= 255 ? status : 1);
    }
  }

  /** The rank that failed first, whether or not it has finished its report. */
  public OptionalInt claimant() throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      int claim = file.readInt();
      return claim == 0 ? OptionalInt.empty() : OptionalInt.of(claim - 1);
    }
  }

  public Optional<JobOutcome> read() throws IOException {
    ByteBuffer content = ByteBuffer.wrap(Files.readAllBytes(path));
    int status = content.getInt(STATUS_OFFSET);
    if (status == 0) {
      return Optional.empty();
    }
    int length = content.getInt(LENGTH_OFFSET);
    byte[] text = new byte[Math.clamp(length, 0, MAX_REPORT_BYTES)];
    content.get(REPORT_OFFSET, text);
    String cut = length > text.length ? "\n[cut at " + MAX_REPORT_BYTES + " bytes]" : "";
    return Optional.of(new JobOutcome(status, new String(text, UTF_8) + cut));
  }

  // RandomAccessFile.writeInt does not promise a single write.
  private static void writeInt(RandomAccessFile file, int offset, int value) throws IOException {
    file.seek(offset);
    file.write(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
  }
}
