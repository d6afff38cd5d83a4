package mpi;

/** The two partners of a shift. Beyond the edge of a grid they are {@link MPI#UNDEFINED}. */
public class ShiftParms {
  /** The rank to receive from. */
  public int rank_source;

  /** The rank to send to. */
  public int rank_dest;

  ShiftParms(int source, int destination) {
    rank_source = source;
    rank_dest = destination;
  }
}
