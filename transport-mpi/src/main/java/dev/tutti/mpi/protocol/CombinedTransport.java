package dev.tutti.mpi.protocol;

import dev.tutti.TransportInfo;
import dev.tutti.engine.link.CollectiveOffload;
import dev.tutti.engine.link.Connection;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.link.Links;
import dev.tutti.engine.link.Membership;
import dev.tutti.engine.placement.Placement;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.mpi.host.ClusterHost;
import dev.tutti.sharedmemory.protocol.ChannelTransport;

/** Rings to the ranks of this host, and MPI to the others. A peer only ever has the one link. */
public final class CombinedTransport implements Membership, Links {
  private final MpiTransport mpi;
  private final ChannelTransport rings;
  private final Placement placement;

  private CombinedTransport(MpiTransport mpi, ChannelTransport rings, Placement placement) {
    this.mpi = mpi;
    this.rings = rings;
    this.placement = placement;
  }

  /**
   * All that a rank has of the two.
   *
   * @param mpiHasOtherUsers whether the application may have calls of its own pending in MPI, which
   *     advance only while somebody calls it
   */
  public static Connection connect(MpiTransport mpi, ClusterHost host, boolean mpiHasOtherUsers) {
    CollectiveOffload offload = mpi.offload();
    if (host.rings().isEmpty()) {
      return new Connection(mpi, mpi, host, mpi, offload);
    }
    ChannelTransport rings = host.rings().get();
    CombinedTransport both = new CombinedTransport(mpi, rings, host.hosts());
    if (host.hosts().hosts() > 1 || offload != null || mpiHasOtherUsers) {
      // Nothing that comes through MPI can wake a rank, so it waits as if it had only MPI.
      return new Connection(both, both, host, mpi, offload);
    }
    rings.enableWaking();
    return new Connection(both, rings, host, rings, null);
  }

  @Override
  public int rank() {
    return mpi.rank();
  }

  @Override
  public int size() {
    return mpi.size();
  }

  @Override
  public TransportInfo info() {
    return mpi.info();
  }

  @Override
  public void begin(int session, Group world) {
    mpi.begin(session, world);
    rings.begin(session, world);
  }

  @Override
  public Link to(int peer) {
    return isOnThisHost(peer) ? rings.to(peer) : mpi.to(peer);
  }

  /** Both get their turn every time, so that neither kind of peer can starve the other. */
  @Override
  public boolean poll(Inbox inbox) {
    boolean moved = rings.poll(inbox);
    return mpi.poll(inbox) || moved;
  }

  @Override
  public void finish(int session, Inbox inbox) {
    mpi.finish(session, inbox);
    rings.finish(session, inbox);
  }

  @Override
  public boolean hasFinished(int peer, int session) {
    return isOnThisHost(peer) ? rings.hasFinished(peer, session) : mpi.hasFinished(peer, session);
  }

  @Override
  public RuntimeException abort(Failure failure) {
    return mpi.abort(failure);
  }

  private boolean isOnThisHost(int peer) {
    return placement.hostOf(peer) == placement.hostOf(rank());
  }
}
