package dev.tutti.mpi.launch;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** One stream of a rank, which goes to the {@link OutputServer}. */
final class OutputConnection extends OutputStream {
  private static final int HEADER_BYTES = OutputServer.KEY_BYTES + Integer.BYTES + Long.BYTES + 1;
  private static final int PIECE_BYTES = 64 * 1024;
  private static final long PAUSE_NANOS = 1_000_000;

  private final SocketChannel channel;

  OutputConnection(Path directory, int rank, boolean isError) throws IOException {
    ByteBuffer address = ByteBuffer.wrap(Files.readAllBytes(OutputServer.addressFile(directory)));
    int port = address.getInt(OutputServer.KEY_BYTES);
    channel = SocketChannel.open(new InetSocketAddress(OutputServer.LOOPBACK, port));
    channel.socket().setTcpNoDelay(true);
    ByteBuffer header =
        ByteBuffer.allocate(HEADER_BYTES).put(address.limit(OutputServer.KEY_BYTES));
    header.putInt(rank).putLong(ProcessHandle.current().pid()).put((byte) (isError ? 1 : 0));
    channel.write(header.flip());
    if (channel.read(ByteBuffer.allocate(1)) < 0) {
      throw new EOFException("the launcher has refused the output of rank " + rank);
    }
    // A blocking channel would be closed for good when an interrupted thread prints.
    channel.configureBlocking(false);
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      // In pieces, because the channel copies all that it is offered to native memory.
      int piece = Math.min(length - done, PIECE_BYTES);
      int count = channel.write(ByteBuffer.wrap(bytes, offset + done, piece));
      if (count == 0) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
      done += count;
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
