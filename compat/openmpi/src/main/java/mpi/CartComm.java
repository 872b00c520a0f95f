package mpi;

import dev.tutti.compat.call.Constructors;
import dev.tutti.compat.comm.MpiComm;
import dev.tutti.compat.topology.Cartesian;
import dev.tutti.compat.topology.Dimensions;

/** A communicator whose ranks lie on a grid. */
public final class CartComm extends Intracomm {
  CartComm(MpiComm core) {
    super(core);
  }

  public static void createDims(int nodes, int[] dimensions) throws MPIException {
    Calls.run("createDims", () -> Dimensions.fill(nodes, dimensions));
  }

  @Override
  public CartComm clone() {
    return cloned(CartComm::new);
  }

  @Override
  public CartComm dup() throws MPIException {
    return duplicate("dup", CartComm::new);
  }

  @Override
  public CartComm iDup() throws MPIException {
    return duplicate("iDup", CartComm::new);
  }

  @Override
  public CartComm dupWithInfo(Info info) throws MPIException {
    CartComm copy = duplicate("dupWithInfo", CartComm::new);
    copy.setInfo(info);
    return copy;
  }

  public CartParms getTopo() throws MPIException {
    return call("getTopo", call -> new CartParms(grid(), call.rank()));
  }

  public int getRank(int[] coordinates) throws MPIException {
    return local("getRank", () -> grid().rankAt(coordinates));
  }

  public int[] getCoords(int rank) throws MPIException {
    return local("getCoords", () -> grid().coordinatesOf(rank));
  }

  public ShiftParms shift(int direction, int distance) throws MPIException {
    return call(
        "shift",
        call ->
            new ShiftParms(
                call.shifted(direction, -(long) distance), call.shifted(direction, distance)));
  }

  public CartComm sub(boolean[] kept) throws MPIException {
    return new CartComm(call("sub", call -> Constructors.subgrid(call, kept)));
  }

  public int map(int[] dimensions, boolean[] periods) throws MPIException {
    return call(
        "map", call -> call.rankAmongFirst(new Cartesian(dimensions, periods, call.size()).size()));
  }

  private Cartesian grid() {
    return core.topology(Cartesian.class);
  }
}
