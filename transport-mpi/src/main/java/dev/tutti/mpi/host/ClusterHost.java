package dev.tutti.mpi.host;

import dev.tutti.engine.link.Host;
import dev.tutti.engine.placement.Placement;
import dev.tutti.engine.spi.SharedMemory;
import dev.tutti.sharedmemory.protocol.ChannelTransport;
import java.util.Optional;

/**
 * What a rank has found out about its job's hosts, and has set up on its own.
 *
 * @param isCrowded whether any rank of the job takes turns on its cores
 * @param takesTurns whether this one does
 * @param rings the transport to the ranks that share its memory, if any do
 */
public record ClusterHost(
    Placement hosts, boolean isCrowded, boolean takesTurns, Optional<ChannelTransport> rings)
    implements Host {
  @Override
  public Optional<Placement> placement() {
    return hosts.hosts() > 1 ? Optional.of(hosts) : Optional.empty();
  }

  @Override
  public Optional<SharedMemory> sharedMemory() {
    return rings.flatMap(ChannelTransport::sharedMemory);
  }
}
