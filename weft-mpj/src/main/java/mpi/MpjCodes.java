package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Groups;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.topology.Cartesian;

/**
 * The special ranks and tags of MPJ Express, to and from those of the core.
 *
 * <p>Its programs may send with a negative tag, which the core has no room for. So tag -7 travels
 * as 2,000,000,007, and the tags that are used in this way are refused.
 */
@Face
final class MpjCodes {
  static final int UNDEFINED = -1;
  static final int ANY = -2;
  static final int PROC_NULL = -3;

  static final int HIGHEST_TAG = 2_000_000_000;
  private static final int LOWEST_TAG = -100_000_000;

  private MpjCodes() {}

  static int sendTag(int tag) {
    if (tag < LOWEST_TAG || standsForNegative(tag)) {
      throw MpjJob.raise(
          ErrorClass.TAG,
          "was given tag " + tag + ", but a tag is from " + LOWEST_TAG + " to " + HIGHEST_TAG);
    }
    return tag < 0 ? HIGHEST_TAG - tag : tag;
  }

  static int receiveTag(int tag) {
    return tag == ANY ? Context.ANY_TAG : sendTag(tag);
  }

  static int tagOf(int coreTag) {
    return coreTag == Context.ANY_TAG
        ? ANY
        : standsForNegative(coreTag) ? HIGHEST_TAG - coreTag : coreTag;
  }

  private static boolean standsForNegative(int tag) {
    return tag > HIGHEST_TAG && tag <= HIGHEST_TAG - LOWEST_TAG;
  }

  static int destination(Context context, int rank) {
    return rank >= 0 ? rank : noRank(context, rank, "destination");
  }

  static int source(Context context, int rank) {
    return rank >= 0 ? rank : rank == ANY ? Context.ANY_SOURCE : noRank(context, rank, "source");
  }

  /** Beyond the edge of a grid, Shift gives UNDEFINED. */
  private static int noRank(Context context, int rank, String role) {
    if (rank != PROC_NULL && !(rank == UNDEFINED && context.topology() instanceof Cartesian)) {
      context.checkRank(rank, role);
    }
    return Context.NO_RANK;
  }

  static int rankOf(int coreRank) {
    return coreRank >= 0 ? coreRank : coreRank == Context.ANY_SOURCE ? ANY : PROC_NULL;
  }

  static int of(Groups.Likeness likeness) {
    return switch (likeness) {
      case IDENTICAL -> MPI.IDENT;
      case CONGRUENT -> MPI.CONGRUENT;
      case SIMILAR -> MPI.SIMILAR;
      case UNEQUAL -> MPI.UNEQUAL;
    };
  }
}
