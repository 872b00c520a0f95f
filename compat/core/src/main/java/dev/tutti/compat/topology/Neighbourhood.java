package dev.tutti.compat.topology;

import dev.tutti.Communicator;
import dev.tutti.PersistentRequest;
import dev.tutti.Span;
import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.buffer.DataBlocks;
import dev.tutti.compat.buffer.Target;
import dev.tutti.compat.request.Operation;
import dev.tutti.spi.Channel;
import java.util.List;

/** One rank's neighbours in a topology, and the collectives with them. */
public final class Neighbourhood {
  public final Topology topology;
  private final int[] sources;
  private final int[] destinations;
  private final Channel channel;
  private long calls;

  public Neighbourhood(Topology topology, Communicator comm) {
    this.topology = topology;
    sources = topology.sources(comm.rank());
    destinations = topology.destinations(comm.rank());
    channel = comm.openChannel();
  }

  public int sources() {
    return sources.length;
  }

  public int destinations() {
    return destinations.length;
  }

  /** Starts to send each destination its block, and to receive one from each source. */
  public Operation exchange(String call, DataBlocks send, DataBlocks receive) {
    List<Span> outgoing = send.blocks().stream().map(Data::toSend).toList();
    List<Target> incoming = receive.blocks().stream().map(Data::toReceive).toList();
    long firstTag = calls++ << Integer.SIZE;
    PersistentRequest request =
        channel.prepare(
            call,
            (steps, _) -> {
              for (int i = 0; i < sources.length; i++) {
                Span span = incoming.get(i).span();
                steps.receive(
                    span, 0, span.length(), sources[i], firstTag + topology.receiveTag(i));
              }
              for (int i = 0; i < destinations.length; i++) {
                Span span = outgoing.get(i);
                steps.send(span, 0, span.length(), destinations[i], firstTag + topology.sendTag(i));
              }
              return false;
            });
    request.start();
    return Operation.pending(
        request,
        () -> {
          request.close();
          for (int i = 0; i < sources.length; i++) {
            if (sources[i] != Communicator.NO_RANK) {
              incoming.get(i).deliver();
            }
          }
        });
  }
}
