package dev.tutti.sharedmemory.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.TransportInfo;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.sharedmemory.channel.ChannelFixture;
import dev.tutti.sharedmemory.channel.RegionFiles;
import dev.tutti.sharedmemory.control.ControlFile;
import dev.tutti.sharedmemory.heap.SharedHeap;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A transport in this process, with an inbox that keeps what arrives. */
final class Endpoint implements Inbox {
  /** An envelope, and its payload or the target for it. The transfer is -1 if it came inline. */
  record Arrival(int source, long context, long tag, ElementType type, long transfer, Parcel data) {
    void assertIs(Parcel sent) {
      assertThat(List.of(context, tag, type))
          .isEqualTo(List.of(sent.context(), sent.tag(), sent.type()));
      assertThat(data.bytes.mismatch(sent.bytes)).isEqualTo(-1);
      assertThat(sent.isDone).isTrue();
      assertThat(data.isDone).isEqualTo(transfer >= 0);
    }
  }

  final SharedHeap heap;
  final ChannelTransport transport;
  final List<Arrival> arrivals = new ArrayList<>();
  Consumer<Arrival> whenOffered = offer -> {};

  Endpoint(int rank, ControlFile control, ChannelFixture channels) {
    Group all = Group.world(0, control.ranks());
    heap = new SharedHeap(rank, all, new RegionFiles(channels.directory, "heap"), control);
    transport =
        new ChannelTransport(
            rank,
            all,
            new TransportInfo("test", "", ""),
            control,
            channels,
            heap,
            failure -> new IllegalStateException(failure.summary()));
  }

  /** Polls until a whole round does nothing. */
  static void settle(Endpoint... endpoints) {
    boolean hasProgressed = true;
    while (hasProgressed) {
      hasProgressed = false;
      for (Endpoint endpoint : endpoints) {
        hasProgressed |= endpoint.poll();
      }
    }
  }

  boolean poll() {
    return transport.poll(this);
  }

  void send(Parcel message) {
    transport.to(message.destination()).send(message);
  }

  void offer(Parcel message) {
    transport.to(message.destination()).offer(message);
  }

  void fetch(Arrival offer) {
    transport.to(offer.source()).fetch(offer.transfer(), offer.data());
  }

  @Override
  public void received(
      int source,
      long context,
      long tag,
      ElementType type,
      MemorySegment payload,
      long offset,
      int bytes) {
    Parcel data = Parcel.target(bytes);
    MemorySegment.copy(payload, offset, data.bytes, 0, bytes);
    arrivals.add(new Arrival(source, context, tag, type, -1, data));
  }

  @Override
  public void offered(
      int source, long context, long tag, ElementType type, long bytes, long transfer) {
    arrivals.add(new Arrival(source, context, tag, type, transfer, Parcel.target(bytes)));
    whenOffered.accept(arrivals.getLast());
  }
}
