package dev.weft.mpi.core;

import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.ErrorClass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Waits and tests over several transfers. Entries that are null or inactive are passed over. */
public final class Transfers {
  private Transfers() {}

  public static boolean anyActive(@Nullable Transfer[] transfers) {
    return firstActive(transfers) != null;
  }

  /** Refuses transfers that are about to be started together, if one of them appears twice. */
  public static void checkDistinct(@Nullable Transfer[] transfers) {
    for (int i = 0; i < transfers.length; i++) {
      Transfer transfer = transfers[i];
      if (transfer == null) {
        continue;
      }
      // An index left by an earlier call does no harm: it counts only if it still leads here.
      int earlier = transfer.lastIndex;
      if (earlier < i && transfer.equals(transfers[earlier])) {
        throw transfer.context.local.errors.of(
            ErrorClass.REQUEST, "was given the same request at indexes " + earlier + " and " + i);
      }
      transfer.lastIndex = i;
    }
  }

  /** Waits for all at once, so that diagnosis sees every transfer that is not done. */
  public static void awaitAll(@Nullable Transfer[] transfers) {
    for (Transfer transfer : transfers) {
      if (transfer != null && transfer.isActive() && !transfer.isDone()) {
        transfer.context.local.callers().add();
        transfer.context.local.engine.awaitAll(operations(transfers, transfer));
      }
    }
  }

  /** The operation of one transfer, and those of the others in its session that are active. */
  @SuppressWarnings("ReferenceEquality")
  private static Operation[] operations(@Nullable Transfer[] transfers, Transfer one) {
    Operation[] operations = new Operation[transfers.length];
    int count = 0;
    for (Transfer it : transfers) {
      if (it != null && (it == one || (it.isActive() && it.context.local == one.context.local))) {
        operations[count++] = it.operation;
      }
    }
    return count == operations.length ? operations : Arrays.copyOf(operations, count);
  }

  /** Makes progress, and returns whether every transfer is done. */
  public static boolean testAll(@Nullable Transfer[] transfers) {
    for (Transfer transfer : transfers) {
      if (transfer != null && transfer.isActive() && !transfer.test()) {
        return false;
      }
    }
    return true;
  }

  /**
   * Like {@link #done}, but collects them. If one has failed, it alone is collected and its error
   * is thrown, so that a later call reports the others.
   */
  public static int[] collectSome(Transfer[] transfers, boolean wait, int most) {
    while (true) {
      int[] done = done(transfers, wait, most);
      for (int index : done) {
        transfers[index].collectIfFailed();
      }
      int collected = 0;
      for (int index : done) {
        // Another thread may be picking among the same transfers.
        if (transfers[index].deactivate()) {
          done[collected++] = index;
        }
      }
      if (collected > 0 || done.length == 0) {
        return Arrays.copyOf(done, collected);
      }
    }
  }

  /**
   * The indexes of the transfers that are done, in order.
   *
   * @param wait whether to wait until there is one, if any transfer is active
   * @param most the most indexes to return
   */
  public static int[] done(@Nullable Transfer[] transfers, boolean wait, int most) {
    Transfer first = firstActive(transfers);
    Latitude latitude = first == null ? null : first.context.local.latitude;
    if (latitude == null) {
      return find(transfers, wait, most);
    }
    latitude.before(wait);
    return latitude.report(find(transfers, wait, Integer.MAX_VALUE), wait, most);
  }

  private static int[] find(@Nullable Transfer[] transfers, boolean wait, int most) {
    int[] done = indexesOfDone(transfers, most);
    Transfer first = firstActive(transfers);
    // Even if some are done, or a request that always is would keep the others from being served.
    if (first != null && done.length < most && (done.length > 0 || !wait)) {
      first.context.local.engine.poll();
      done = indexesOfDone(transfers, most);
    }
    while (wait && done.length == 0 && first != null) {
      awaitAny(transfers, first.context.local);
      // Another thread may have collected the one that was done.
      done = indexesOfDone(transfers, most);
      first = firstActive(transfers);
    }
    return done;
  }

  @SuppressWarnings("ReferenceEquality")
  private static void awaitAny(@Nullable Transfer[] transfers, LocalRank local) {
    Operation[] operations = new Operation[transfers.length];
    int count = 0;
    for (Transfer transfer : transfers) {
      if (transfer != null && transfer.isActive()) {
        if (transfer.context.local != local) {
          throw local.errors.of(ErrorClass.REQUEST, "was given requests of different sessions");
        }
        operations[count++] = transfer.operation;
      }
    }
    if (count > 0) {
      local.engine.awaitAny(Arrays.copyOf(operations, count), Platform.FOREVER);
    }
  }

  private static int[] indexesOfDone(@Nullable Transfer[] transfers, int most) {
    int[] indexes = new int[Math.min(most, transfers.length)];
    int count = 0;
    for (int i = 0; i < transfers.length && count < most; i++) {
      if (isReady(transfers[i])) {
        indexes[count++] = i;
      }
    }
    return count == indexes.length ? indexes : Arrays.copyOf(indexes, count);
  }

  private static boolean isReady(@Nullable Transfer transfer) {
    return transfer != null && transfer.isActive() && transfer.isDone();
  }

  private static @Nullable Transfer firstActive(@Nullable Transfer[] transfers) {
    for (Transfer transfer : transfers) {
      if (transfer != null && transfer.isActive()) {
        return transfer;
      }
    }
    return null;
  }
}
