package mpi;

import dev.tutti.compat.call.Constructors;
import dev.tutti.compat.comm.MpiComm;
import dev.tutti.compat.topology.Cartesian;
import dev.tutti.compat.topology.Dimensions;

/** A communicator whose ranks lie on a grid. */
public class Cartcomm extends Intracomm {
  Cartcomm(MpiComm core) {
    super(core);
  }

  public static void Dims_create(int nodes, int[] dimensions) throws MPIException {
    Calls.run("Dims_create", () -> Dimensions.fill(nodes, dimensions));
  }

  @Override
  public Object clone() throws MPIException {
    return new Cartcomm(call("clone", Constructors::duplicate));
  }

  public CartParms Get() throws MPIException {
    return call("Get", call -> new CartParms(grid(), call.rank()));
  }

  public int Rank(int[] coordinates) throws MPIException {
    return Calls.local("Rank", () -> grid().rankAt(coordinates));
  }

  public int[] Coords(int rank) throws MPIException {
    return Calls.local("Coords", () -> grid().coordinatesOf(rank));
  }

  public ShiftParms Shift(int direction, int distance) throws MPIException {
    return call(
        "Shift",
        call ->
            new ShiftParms(
                call.shifted(direction, -(long) distance), call.shifted(direction, distance)));
  }

  public Cartcomm Sub(boolean[] kept) throws MPIException {
    return new Cartcomm(call("Sub", call -> Constructors.subgrid(call, kept)));
  }

  public int Map(int[] dimensions, boolean[] periods) throws MPIException {
    return call(
        "Map", call -> call.rankAmongFirst(new Cartesian(dimensions, periods, call.size()).size()));
  }

  private Cartesian grid() {
    return core.topology(Cartesian.class);
  }
}
