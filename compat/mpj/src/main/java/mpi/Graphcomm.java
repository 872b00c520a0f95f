package mpi;

import dev.tutti.compat.call.Constructors;
import dev.tutti.compat.comm.MpiComm;
import dev.tutti.compat.topology.Graph;

/** A communicator with a graph. */
public class Graphcomm extends Intracomm {
  Graphcomm(MpiComm core) {
    super(core);
  }

  @Override
  public Object clone() throws MPIException {
    return new Graphcomm(call("clone", Constructors::duplicate));
  }

  public GraphParms Get() throws MPIException {
    Graph graph = Calls.local("Get", () -> core.topology(Graph.class));
    GraphParms parameters = new GraphParms();
    parameters.index = graph.ends();
    parameters.edges = graph.edges();
    return parameters;
  }

  public int[] Neighbours(int rank) throws MPIException {
    return Calls.local("Neighbours", () -> core.topology(Graph.class).sources(rank));
  }

  public int Map(int[] indices, int[] edges) throws MPIException {
    return call("Map", call -> call.rankAmongFirst(new Graph(indices, edges, call.size()).size()));
  }
}
