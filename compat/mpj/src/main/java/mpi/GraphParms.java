package mpi;

/** The arrays that a graph was made from. */
public class GraphParms {
  public int[] index = {};
  public int[] edges = {};

  public GraphParms() {}
}
