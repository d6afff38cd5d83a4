package dev.weft.mpi.pool;

import dev.weft.fabric.settings.Setting;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.Parcel;
import dev.weft.mpi.core.ParcelReceive;
import dev.weft.mpi.core.Recovery;
import dev.weft.mpi.core.StatusFactory;
import java.util.Objects;

/**
 * What manager and workers say to each other, on a communicator of the pool's own. A worker has one
 * task at a time, so no message needs a number.
 *
 * <pre>
 *  manager                      worker
 *          CALL or RUN, task -&gt;
 *       &lt;- RETURNED, result or THREW, exception
 *          ...
 *          STOP -&gt;
 * </pre>
 */
final class Protocol {
  static final int MANAGER = 0;

  // The tags.
  static final int CALL = 0;
  static final int RUN = 1;
  static final int STOP = 2;
  static final int RETURNED = 3;
  static final int THREW = 4;

  static final StatusFactory<Integer> TAG = (_, tag, _, _, _) -> tag;

  record Letter(int tag, Parcel parcel) {
    static Letter of(int tag, ParcelReceive done) {
      return new Letter(tag, Objects.requireNonNull(done.parcel()));
    }
  }

  private Protocol() {}

  static boolean survives(Context context) {
    return context.local().settings().is(Setting.SURVIVE, "on");
  }

  /** Makes the pool's communicator, which leaves out the ranks that have died. Collective. */
  static Context meet(Context ranks, boolean asManager) {
    ranks.checkUsable();
    if (asManager != (ranks.rank() == MANAGER)) {
      throw ranks
          .local()
          .errors()
          .of(
              ErrorClass.RANK,
              "was called by "
                  + ranks.describe(ranks.rank())
                  + ", but rank 0 opens a task pool and the others serve it");
    }
    Context own =
        survives(ranks) ? Recovery.shrink(ranks) : Derivation.copy(ranks, Kind.POOL, null);
    own.serving(Kind.POOL).rename("task pool of " + ranks.name());
    long manager = ranks.peer(MANAGER);
    if (own.peer(MANAGER) != manager) {
      throw ranks
          .local()
          .errors()
          .of(
              ranks.local().errors().classOfGoing(manager),
              "has no pool to serve, because " + ranks.describe(MANAGER) + " has gone");
    }
    return own;
  }
}
