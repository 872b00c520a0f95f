package dev.tutti.testing.conformance;

import dev.tutti.ElementType;
import dev.tutti.TransportInfo;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.engine.spi.Transport;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A complete transport between the threads of one JVM, to copy from. */
public class QueueTransport implements Transport {
  /** Runs on the thread of the rank that it was posted to. */
  interface Packet extends BiConsumer<QueueTransport, Inbox> {}

  private final int rank;
  private final List<Queue<Packet>> queues;
  private final int[] finishedSessions;
  private final Map<Long, Outgoing> offers = new HashMap<>();
  private long nextTransfer;

  QueueTransport(int rank, List<Queue<Packet>> queues) {
    this.rank = rank;
    this.queues = queues;
    finishedSessions = new int[queues.size()];
  }

  public static List<QueueTransport> connect(int ranks) {
    List<Queue<Packet>> queues = queues(ranks);
    return IntStream.range(0, ranks).mapToObj(rank -> new QueueTransport(rank, queues)).toList();
  }

  static List<Queue<Packet>> queues(int ranks) {
    return Stream.<Queue<Packet>>generate(ConcurrentLinkedQueue::new).limit(ranks).toList();
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return queues.size();
  }

  @Override
  public TransportInfo info() {
    return new TransportInfo("queue", "Example", "1");
  }

  @Override
  public boolean carriesInline(Outgoing message) {
    return message.byteSize() <= 64;
  }

  @Override
  public void send(Outgoing message) {
    // The engine reuses the message after done, so the packet must not refer to it.
    long context = message.context();
    long tag = message.tag();
    ElementType type = message.type();
    MemorySegment bytes = copyOf(message);
    post(
        message.destination(),
        (_, inbox) -> inbox.received(rank, context, tag, type, bytes, 0, (int) bytes.byteSize()));
    message.done();
  }

  @Override
  public void offer(Outgoing message) {
    long transfer = nextTransfer++;
    offers.put(transfer, message);
    post(
        message.destination(),
        (_, inbox) ->
            inbox.offered(
                rank,
                message.context(),
                message.tag(),
                message.type(),
                message.byteSize(),
                transfer));
  }

  @Override
  public void fetch(int source, long transfer, Payload target) {
    post(
        source,
        (sender, _) -> {
          Outgoing message = sender.offers.remove(transfer);
          MemorySegment bytes = copyOf(message);
          message.done();
          sender.post(rank, (_, _) -> store(bytes, target));
        });
  }

  @Override
  public boolean poll(Inbox inbox) {
    Packet packet = queues.get(rank).poll();
    if (packet != null) {
      packet.accept(this, inbox);
    }
    return packet != null;
  }

  @Override
  public boolean idle(long attempt) {
    LockSupport.parkNanos(10_000);
    return attempt % 100 == 99;
  }

  /** The notice follows all that this rank has sent, which is what hasFinished promises. */
  @Override
  public void finish(int session, Inbox inbox) {
    for (int peer = 0; peer < size(); peer++) {
      post(peer, (other, _) -> other.finishedSessions[rank] = session);
    }
  }

  @Override
  public boolean hasFinished(int peer, int session) {
    return finishedSessions[peer] >= session;
  }

  @Override
  public RuntimeException abort(Failure failure) {
    return new IllegalStateException(failure.report());
  }

  private void post(int destination, Packet packet) {
    queues.get(destination).add(packet);
  }

  /** The target is empty if the receiver discards the message. */
  void store(MemorySegment bytes, Payload target) {
    // Pieces may start at any multiple of 8.
    long first = Math.min(Long.BYTES, target.byteSize());
    target.write(0, bytes, 0, first);
    if (first < target.byteSize()) {
      target.write(first, bytes, first, target.byteSize() - first);
    }
    target.done();
  }

  private static MemorySegment copyOf(Outgoing message) {
    MemorySegment bytes = MemorySegment.ofArray(new byte[Math.toIntExact(message.byteSize())]);
    message.read(0, bytes, 0, bytes.byteSize());
    return bytes;
  }
}
