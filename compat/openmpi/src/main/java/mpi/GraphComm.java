package mpi;

import dev.tutti.compat.comm.MpiComm;
import dev.tutti.compat.topology.DistributedGraph;
import dev.tutti.compat.topology.Graph;

/** A communicator with a graph, or a distributed graph. */
public final class GraphComm extends Intracomm {
  GraphComm(MpiComm core) {
    super(core);
  }

  @Override
  public GraphComm clone() {
    return cloned(GraphComm::new);
  }

  @Override
  public GraphComm dup() throws MPIException {
    return duplicate("dup", GraphComm::new);
  }

  @Override
  public GraphComm iDup() throws MPIException {
    return duplicate("iDup", GraphComm::new);
  }

  @Override
  public GraphComm dupWithInfo(Info info) throws MPIException {
    GraphComm copy = duplicate("dupWithInfo", GraphComm::new);
    copy.setInfo(info);
    return copy;
  }

  public GraphParms getDims() throws MPIException {
    return local("getDims", () -> new GraphParms(core.topology(Graph.class)));
  }

  public int[] getNeighbors(int rank) throws MPIException {
    return local("getNeighbors", () -> core.topology(Graph.class).sources(rank));
  }

  public DistGraphNeighbors getDistGraphNeighbors() throws MPIException {
    return local(
        "getDistGraphNeighbors",
        () -> new DistGraphNeighbors(core.topology(DistributedGraph.class)));
  }

  public int map(int[] indices, int[] edges) throws MPIException {
    return call("map", call -> call.rankAmongFirst(new Graph(indices, edges, call.size()).size()));
  }
}
