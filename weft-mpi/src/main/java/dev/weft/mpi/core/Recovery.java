package dev.weft.mpi.core;

import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.engine.Snapshot;
import dev.weft.fabric.settings.Setting;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The calls by which the survivors of a death go on. In a job that does not survive nobody is ever
 * dead, and all but {@link #revoke} work on that footing.
 */
public final class Recovery {
  private Recovery() {}

  /** Fails the communicator's operations at every member, soon. It is not collective. */
  public static void revoke(Context context) {
    context.checkUsable();
    Survival survival = context.local.survival;
    if (survival == null) {
      // Any running rank could then release any waiting one, and few deadlocks could be proven.
      throw context.local.errors.of(
          ErrorClass.UNSUPPORTED, "needs a job that was started with " + Setting.SURVIVE.flag());
    }
    survival.revoke(context.health());
  }

  public static boolean isRevoked(Context context) {
    return look(context, false, health -> health.revocation != null);
  }

  /** The members that are known to be dead. */
  public static Members failed(Context context) {
    return look(context, Members.EMPTY, health -> health.members(health.dead));
  }

  /**
   * Lets receives from any source wait again, and returns the members that are known to be dead.
   */
  public static Members acknowledge(Context context) {
    return look(
        context,
        Members.EMPTY,
        health -> {
          health.acknowledged.or(health.dead);
          return health.members(health.dead);
        });
  }

  private static <T> T look(Context context, T unlessSurviving, Function<Health, T> reader) {
    context.checkUsable();
    Survival survival = context.local.survival;
    return survival == null ? unlessSurviving : survival.look(() -> reader.apply(context.health()));
  }

  /** The bits that every member has set. It throws at all members or at none. */
  public static int agree(Context context, int flags) {
    context.checkUsable();
    if (context.local.survival == null) {
      long[] all = Exchanges.allGather(context, Kind.AGREE, flags);
      return (int) LongStream.of(all).reduce(-1, (a, b) -> a & b);
    }
    Ballot.Outcome outcome = decide(context, Kind.AGREE, flags, 0);
    if (outcome.unexpected() != Ballot.NONE) {
      throw absence(context, outcome, outcome.unexpected());
    }
    return outcome.flags();
  }

  /** The members that have not gone, in their order. */
  public static Context shrink(Context context) {
    context.checkUsable();
    LocalRank local = context.local;
    if (local.survival == null) {
      return Derivation.copy(context, Kind.SHRINK, null);
    }
    Ballot.Outcome outcome = decide(context, Kind.SHRINK, 0, local.newContextId());
    BitSet staying = (BitSet) outcome.gone().clone();
    staying.flip(0, context.members().size());
    int low = staying.get(0, context.lowSize()).cardinality();
    if (context.isInter() && (low == 0 || low == staying.cardinality())) {
      throw local.errors.of(
          ErrorClass.PEER_DIED,
          "finds nobody left in the remote group of '" + context.name() + "'");
    }
    Roster roster = Roster.compact(context.health().members(staying), outcome.ids(), low);
    return local.enrol(new Context(local, Derivation.name("shrink", context), roster, null));
  }

  /** A last barrier, which the members that have died need not enter. */
  public static void barrierOfSurvivors(Context context, Kind kind) {
    finish(
        context,
        kind,
        () -> {
          try (Call call = context.begin()) {
            Collectives.barrier(context, call, kind);
          }
        });
  }

  /**
   * Ends the use of a communicator: runs a collective that waits for every member, and if a death
   * or a revocation gets in its way, waits for the survivors all the same.
   *
   * @return the first member that has not gone
   */
  public static int finish(Context context, Kind kind, Runnable collective) {
    if (context.local.survival == null) {
      collective.run();
      return 0;
    }
    String earlier = context.local.errors.latest();
    try {
      collective.run();
    } catch (MpiException failure) {
      if (!isSetback(failure)) {
        cast(context, kind, 0, 0);
        throw failure;
      }
      context.local.errors.restore(earlier);
    }
    // Even if it has worked here, since it may have failed elsewhere.
    return decide(context, kind, 0, 0).gone().nextClearBit(0);
  }

  /**
   * Makes a window or a file on a communicator of its own, at all survivors or at none.
   *
   * @param making ends with a collective that needs every member
   */
  public static <T> T jointly(Context context, Kind kind, Supplier<T> making, Consumer<T> undo) {
    if (context.local.survival == null) {
      return making.get();
    }
    T made;
    try {
      made = making.get();
    } catch (MpiException failure) {
      // It cannot wait, as others may not even have the communicator.
      cast(context, kind, 0, 0);
      throw failure;
    }
    Ballot.Outcome outcome = decide(context, kind, 1, 0);
    if (outcome.flags() == 1) {
      return made;
    }
    undo.accept(made);
    throw outcome.gone().isEmpty()
        ? context.local.errors.of(ErrorClass.PEER, "has failed at another rank")
        : absence(context, outcome, outcome.gone().nextSetBit(0));
  }

  /** Has a death end the point-to-point messages with these tags, as it ends collectives. */
  public static void treatAsCollective(Context context, int... tags) {
    Survival survival = context.local.survival;
    if (survival != null) {
      survival.change(() -> IntStream.of(tags).forEach(context.health().collectiveTags::set));
    }
  }

  /** Whether an item stands for an agreement. Its tag then has the communicator and the number. */
  public static boolean isAgreement(Snapshot.Item item) {
    return item.role() == Snapshot.Role.ROUTINE && item.routine() instanceof Survival;
  }

  /** Whether an error is one of those that the survivors recover from. */
  static boolean isSetback(MpiException error) {
    return error.errorClass() == ErrorClass.PEER_DIED || error.errorClass() == ErrorClass.REVOKED;
  }

  private static Ballot cast(Context context, Kind kind, int flags, int id) {
    Survival survival = Objects.requireNonNull(context.local.survival);
    Ballot ballot = new Ballot(survival, context.health(), kind, flags, id);
    survival.cast(ballot);
    return ballot;
  }

  private static Ballot.Outcome decide(Context context, Kind kind, int flags, int id) {
    Ballot.Outcome outcome;
    context.lockCollectives();
    try {
      outcome =
          Objects.requireNonNull(context.local.survival).await(cast(context, kind, flags, id));
    } finally {
      context.unlockCollectives();
    }
    if (outcome.stray() != Ballot.NONE) {
      throw context.local.errors.of(
          ErrorClass.MISMATCH,
          "finds that "
              + context.describeMember(outcome.stray())
              + " is not in the same call as the first rank that lives: agree, shrink or Finalize");
    }
    return outcome;
  }

  private static MpiException absence(Context context, Ballot.Outcome outcome, int member) {
    return context.local.errors.of(
        outcome.dead().get(member)
            ? context.health().deathOf(member)
            : new Failure(Failure.Kind.PEER_CLOSED, context.peerOfMember(member), ""));
  }
}
