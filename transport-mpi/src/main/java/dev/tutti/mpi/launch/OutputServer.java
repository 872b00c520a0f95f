package dev.tutti.mpi.launch;

import dev.tutti.launcher.Job;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * Takes the output of the ranks on the command's own host, past MPI's launcher, which would mix
 * their bytes. Each stream is a loopback connection, as a socket file's path could be too long. A
 * file in the private job directory has the port and a key, which keeps other users out.
 *
 * <pre>
 * rank to server:  | key (16) | rank (4) | process id (8) | is standard error (1) | output ...
 * server to rank:  one byte, once it follows the stream
 * </pre>
 */
final class OutputServer implements Closeable {
  static final int KEY_BYTES = 16;
  private static final int HEADER_MILLIS = 60_000;
  private static final int BACKLOG = 4096;

  // Not the JVM's loopback address, since the ranks' options may prefer another protocol.
  static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");

  private final Job job;
  private final byte[] key = new byte[KEY_BYTES];
  private final ServerSocket server = new ServerSocket(0, BACKLOG, LOOPBACK);
  private final CompletableFuture<Long> rootPid = new CompletableFuture<>();

  OutputServer(Job job) throws IOException {
    this.job = job;
    new SecureRandom().nextBytes(key);
    ByteBuffer address = ByteBuffer.allocate(KEY_BYTES + Integer.BYTES);
    try {
      Files.write(
          addressFile(job.directory()), address.put(key).putInt(server.getLocalPort()).array());
    } catch (IOException e) {
      server.close();
      throw e;
    }
    Thread.ofPlatform().daemon().name("tutti-mpi-output").start(this::acceptAll);
  }

  static Path addressFile(Path directory) {
    return directory.resolve("mpi.output");
  }

  /** The process id of rank 0. It never comes if that rank is on another host. */
  Future<Long> rootPid() {
    return rootPid;
  }

  /** Streams that are connected stay so until their ranks end. */
  @Override
  public void close() throws IOException {
    server.close();
  }

  private void acceptAll() {
    try (server) {
      while (true) {
        Socket socket = server.accept();
        Thread.ofPlatform().daemon().start(() -> admit(socket));
      }
    } catch (IOException closed) {
      // Any further rank is refused, and prints through MPI's launcher.
    }
  }

  private void admit(Socket socket) {
    try {
      socket.setSoTimeout(HEADER_MILLIS);
      DataInputStream in = new DataInputStream(socket.getInputStream());
      if (!MessageDigest.isEqual(key, in.readNBytes(KEY_BYTES))) {
        socket.close();
        return;
      }
      int rank = in.readInt();
      long pid = in.readLong();
      boolean isError = in.readBoolean();
      socket.setSoTimeout(0);
      job.followOutput(rank, in, isError);
      socket.getOutputStream().write(0);
      if (rank == 0) {
        rootPid.complete(pid);
      }
    } catch (IOException gone) {
      // A rank that died this early has printed nothing. The socket's cleaner closes it.
    }
  }
}
