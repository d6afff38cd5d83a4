package mpi;

/** The two ends of a shift along a grid. */
public final class ShiftParms {
  private final int rankSource;
  private final int rankDest;

  ShiftParms(int rankSource, int rankDest) {
    this.rankSource = rankSource;
    this.rankDest = rankDest;
  }

  /** The rank to receive from, or {@link MPI#PROC_NULL} at an edge. */
  public int getRankSource() {
    return rankSource;
  }

  /** The rank to send to, or {@link MPI#PROC_NULL} at an edge. */
  public int getRankDest() {
    return rankDest;
  }
}
