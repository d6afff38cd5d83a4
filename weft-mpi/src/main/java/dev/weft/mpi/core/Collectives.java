package dev.weft.mpi.core;

import static dev.weft.mpi.core.Signature.NO_ROOT;
import static dev.weft.mpi.schedule.Schedule.INPUT;
import static dev.weft.mpi.schedule.Schedule.OUTPUT;

import dev.weft.fabric.memory.Span;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.reduce.Combiner;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.reduce.UserOperator;
import dev.weft.mpi.schedule.Partition;
import dev.weft.mpi.schedule.Plans;
import dev.weft.mpi.schedule.Schedule;
import dev.weft.mpi.schedule.Swaps;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import org.jspecify.annotations.Nullable;

/**
 * The collectives, over the buffers of a call. The face binds only those that matter at this rank,
 * after asking {@link Context#isRoot} and {@link Context#hasBlock}. Where it leaves out one that
 * matters, the call is in place. The forms that end in v take a buffer that is bound as {@link
 * Blocks}. A blocking call is carried out, and any other is prepared as {@link Call#request}.
 */
public final class Collectives {
  private Collectives() {}

  public static void barrier(Context context, Call call) {
    barrier(context, call, Kind.BARRIER);
  }

  /** A barrier that no other kind can stand in for. */
  public static void barrier(Context context, Call call, Kind kind) {
    if (call.mode == Call.Mode.BLOCKING && context.plans.onlyDisseminates()) {
      directly(context, call).barrier(context, kind);
      return;
    }
    context.plans.barrier(schedule(call));
    move(context, call, kind, NO_ROOT);
  }

  /** From the root's input to the others' output. */
  public static void bcast(Context context, Call call, int root) {
    bcast(context, call, Kind.BCAST, root);
  }

  static void bcast(Context context, Call call, Kind kind, int root) {
    boolean isRoot = context.isRoot(root);
    context.plans.bcast(
        schedule(call),
        root,
        isRoot ? INPUT : OUTPUT,
        (isRoot ? call.input : call.output).length());
    move(context, call, kind, root);
  }

  /** In place, the root's own block is in its output already. */
  public static void gather(Context context, Call call, int root) {
    call.output.cutEvenly(context.remoteSize());
    gather(context, call, Kind.GATHER, root);
  }

  private static void gather(Context context, Call call, Kind kind, int root) {
    Schedule schedule = schedule(call);
    Partition blocks = call.output.partition;
    long own = input(call, schedule, /* copiesFirst= */ true);
    long length = call.input.length();
    boolean equal = kind == Kind.GATHER;
    if (context.isRoot(root) && !context.isInter()) {
      own = call.input.bound ? own : OUTPUT + blocks.start(root);
      length = ownLength(context, call, blocks.length(root));
      equal &= length == blocks.length(root);
    }
    context.plans.gather(schedule, root, own, length, blocks, equal);
    move(context, call, kind, root);
  }

  public static void gatherv(Context context, Call call, int root) {
    gather(context, call, Kind.GATHER_V, root);
  }

  /** In place, the root's own block stays in its input. */
  public static void scatter(Context context, Call call, int root) {
    call.input.cutEvenly(context.remoteSize());
    scatter(context, call, Kind.SCATTER, root);
  }

  private static void scatter(Context context, Call call, Kind kind, int root) {
    Schedule schedule = schedule(call);
    Partition blocks = call.input.partition;
    long own = OUTPUT;
    long room = call.output.length();
    if (context.isRoot(root) && !context.isInter()) {
      if (call.output.bound) {
        checkOwnBlock(context, call, blocks.length(root), room);
      } else {
        own = INPUT + blocks.start(root);
      }
      room = blocks.length(root);
    }
    long all = input(call, schedule, /* copiesFirst= */ true);
    context.plans.scatter(schedule, root, all, blocks, own, room, kind == Kind.SCATTER);
    move(context, call, kind, root);
  }

  public static void scatterv(Context context, Call call, int root) {
    scatter(context, call, Kind.SCATTER_V, root);
  }

  /** In place, each rank's own block is in its output already. */
  public static void allGather(Context context, Call call) {
    call.output.cutEvenly(context.remoteSize());
    allGather(context, call, Kind.ALL_GATHER);
  }

  private static void allGather(Context context, Call call, Kind kind) {
    Schedule schedule = schedule(call);
    Partition blocks = call.output.partition;
    long own = input(call, schedule, /* copiesFirst= */ !context.isInter());
    long length = call.input.length();
    if (context.isInter()) {
      refuseInPlace(context, call);
    } else {
      own = call.input.bound ? own : OUTPUT + blocks.start(context.rank());
      length = ownLength(context, call, blocks.length(context.rank()));
    }
    context.plans.allGather(schedule, own, length, blocks, kind == Kind.ALL_GATHER);
    move(context, call, kind, NO_ROOT);
  }

  public static void allGatherv(Context context, Call call) {
    allGather(context, call, Kind.ALL_GATHER_V);
  }

  /** An allGather in which the two groups of an intercommunicator count as one. */
  static void allGatherAmongMembers(Context context, Call call, Kind kind) {
    int members = context.roster.members.size();
    Plans plans = context.isInter() ? Plans.flat(members, context.self()) : context.plans;
    plans.allGather(
        schedule(call),
        INPUT,
        call.input.length(),
        call.output.cutEvenly(members),
        /* equal= */ true);
    move(context, call, kind, NO_ROOT);
  }

  /** The input and the output may overlap, which is how it works in place. */
  public static void allToAll(Context context, Call call) {
    allToAll(context, call, Kind.ALL_TO_ALL);
  }

  static void allToAll(Context context, Call call, Kind kind) {
    call.input.cutEvenly(context.remoteSize());
    call.output.cutEvenly(context.remoteSize());
    swap(context, call, kind, /* equal= */ call.input.length() == call.output.length());
  }

  /** Serves the w form too. */
  public static void allToAllv(Context context, Call call) {
    swap(context, call, Kind.ALL_TO_ALL_V, /* equal= */ false);
  }

  private static void swap(Context context, Call call, Kind kind, boolean equal) {
    Partition sent = call.input.partition;
    Partition received = call.output.partition;
    if (!context.isInter()) {
      checkOwnBlock(context, call, sent.length(context.rank()), received.length(context.rank()));
    }
    Schedule schedule = schedule(call);
    context.plans.allToAll(
        schedule, input(call, schedule, /* copiesFirst= */ false), sent, received, equal);
    move(context, call, kind, NO_ROOT);
  }

  /** The communicator's topology, which a neighbourhood collective needs. */
  public static Topology neighbors(Context context) {
    Topology topology = context.topology();
    if (topology == null) {
      throw context.local.errors.of(
          ErrorClass.TOPOLOGY,
          "needs a communicator with neighbours, but '" + context.name() + "' has no topology");
    }
    return topology;
  }

  /** All of the input to each destination, and a block of the output from each source. */
  public static void neighborAllGather(Context context, Call call) {
    call.output.cutEvenly(neighbors(context).sources().length);
    neighborAllGatherv(context, call);
  }

  public static void neighborAllGatherv(Context context, Call call) {
    withNeighbors(context, call, Kind.NEIGHBOR_ALL_GATHER, null);
  }

  public static void neighborAllToAll(Context context, Call call) {
    call.input.cutEvenly(neighbors(context).destinations().length);
    call.output.cutEvenly(neighbors(context).sources().length);
    neighborAllToAllv(context, call);
  }

  public static void neighborAllToAllv(Context context, Call call) {
    withNeighbors(context, call, Kind.NEIGHBOR_ALL_TO_ALL, call.input.partition);
  }

  private static void withNeighbors(
      Context context, Call call, Kind kind, @Nullable Partition sent) {
    Topology topology = neighbors(context);
    Schedule schedule = schedule(call);
    long from = input(call, schedule, /* copiesFirst= */ false);
    Swaps.withNeighbors(
        schedule,
        topology.destinations(),
        topology.sources(),
        topology.isInPairs(),
        from,
        call.input.length(),
        sent,
        call.output.partition);
    move(context, call, kind, NO_ROOT);
  }

  /** In place, the root's contribution is in its output. */
  public static void reduce(Context context, Call call, Combiner combiner, int root) {
    Schedule schedule = schedule(call);
    Operand own = contribution(call);
    if (context.isRoot(root) || context.hasBlock(root)) {
      context.plans.reduce(
          schedule, root, combine(context, call, schedule, combiner), own.length());
    }
    carryOut(context, call, Kind.REDUCE, root, combiner);
  }

  /** In place, each rank's contribution is in its output. */
  public static void allReduce(Context context, Call call, Combiner combiner) {
    Operand own = contribution(call);
    if (call.mode == Call.Mode.BLOCKING
        && combiner instanceof Operator operator
        && SmallCollectives.suitAllReduce(context, operator, own)) {
      checkApplies(context.local.errors, operator, own.type);
      context.local.checks().checkFree(call.input.span, call.output.span);
      directly(context, call)
          .allReduce(context, operator, own.type.element(), own.span, call.output.span);
      return;
    }
    Schedule schedule = schedule(call);
    context.plans.allReduce(
        schedule, combine(context, call, schedule, combiner), OUTPUT, own.length());
    carryOut(context, call, Kind.ALL_REDUCE, NO_ROOT, combiner);
  }

  /**
   * Equal blocks. In place, the contribution is in the output, and the result goes to its start.
   */
  public static void reduceScatter(Context context, Call call, Combiner combiner) {
    contribution(call).cutEvenly(context.size());
    reduceScatterv(context, call, combiner);
  }

  public static void reduceScatterv(Context context, Call call, Combiner combiner) {
    Partition blocks = contribution(call).partition;
    long length = blocks.length(context.rank());
    if (length > call.output.length()) {
      checkOwnBlock(context, call, length, call.output.length());
    }
    Schedule schedule = schedule(call);
    context.plans.reduceScatter(schedule, combine(context, call, schedule, combiner), blocks);
    carryOut(context, call, Kind.REDUCE_SCATTER, NO_ROOT, combiner);
  }

  /** In place as allReduce is. An exclusive scan leaves the output of rank 0 as it was. */
  public static void scan(Context context, Call call, Combiner combiner, boolean exclusive) {
    context.checkInter(false);
    Schedule schedule = schedule(call);
    context.plans.scan(
        schedule,
        combine(context, call, schedule, combiner),
        contribution(call).length(),
        exclusive);
    carryOut(context, call, exclusive ? Kind.EXCLUSIVE_SCAN : Kind.SCAN, NO_ROOT, combiner);
  }

  static void checkApplies(Errors errors, Combiner combiner, TypeMap type) {
    if (combiner == Operator.REPLACE || combiner == Operator.NO_OP) {
      throw errors.of(ErrorClass.OP, "cannot apply " + combiner + ", which is for windows only");
    }
    if (!combiner.appliesTo(type)) {
      throw errors.of(
          ErrorClass.OP,
          "cannot apply "
              + combiner
              + " to "
              + (type.isPrimitive() ? type + "s" : "elements of " + type)
              + reason(combiner, type));
    }
  }

  private static String reason(Combiner combiner, TypeMap type) {
    if (combiner == Operator.MIN_LOCATION || combiner == Operator.MAX_LOCATION) {
      return ": it takes pairs of a number and then an int";
    }
    return combiner instanceof Operator && type.element() == Element.MIXED
        ? ": their primitives are of several kinds"
        : "";
  }

  private static Operand contribution(Call call) {
    return call.input.bound ? call.input : call.output;
  }

  /** Readies the schedule for a reduction, and returns the place of the contribution. */
  private static long combine(Context context, Call call, Schedule schedule, Combiner combiner) {
    TypeMap type = contribution(call).type;
    checkApplies(context.local.errors, combiner, type);
    schedule.combining(combiner.unitBytes(type), combiner.isCommutative());
    return call.input.bound ? input(call, schedule, /* copiesFirst= */ false) : OUTPUT;
  }

  /**
   * The place of the input, or of a copy if writing the output could change it too soon.
   *
   * @param copiesFirst whether the algorithm is done with the input once it has copied it in one go
   */
  private static long input(Call call, Schedule schedule, boolean copiesFirst) {
    Span input = call.input.span;
    Span output = call.output.span;
    boolean safe =
        copiesFirst && call.mode == Call.Mode.BLOCKING && input.isPlain() && output.isPlain();
    return safe || !input.overlaps(output) ? INPUT : schedule.stashInput(input.length());
  }

  /** The length of the block that a rank gives itself, which must fit its room. */
  private static long ownLength(Context context, Call call, long room) {
    if (!call.input.bound) {
      return room;
    }
    checkOwnBlock(context, call, call.input.length(), room);
    return call.input.length();
  }

  private static void checkOwnBlock(Context context, Call call, long length, long room) {
    Arrival.checkOwnBlock(
        context, length, contribution(call).type.element(), room, call.output.type.element());
  }

  private static void refuseInPlace(Context context, Call call) {
    if (!call.input.bound) {
      throw context.local.errors.of(
          ErrorClass.ARGUMENT,
          "cannot work in place on an intercommunicator, where a rank's own block is not among those it gets");
    }
  }

  private static SmallCollectives directly(Context context, Call call) {
    if (context.local.latitude != null) {
      context.local.latitude.understudy.beforeCall();
    }
    return call.smallCollectives();
  }

  private static Schedule schedule(Call call) {
    return call.runner().newSchedule();
  }

  private static void move(Context context, Call call, Kind kind, int root) {
    carryOut(context, call, kind, root, null);
  }

  private static void carryOut(
      Context context, Call call, Kind kind, int root, @Nullable Combiner combiner) {
    TypeMap sent = contribution(call).bound ? contribution(call).type : TypeMap.of(Element.BYTE);
    TypeMap received = combiner == null && call.output.bound ? call.output.type : sent;
    if ((kind == Kind.ALL_GATHER || kind == Kind.ALL_GATHER_V)
        && sent.element() != received.element()) {
      // A rank passes on what it receives, so its messages are of both types.
      sent = received = TypeMap.of(Element.MIXED);
    }
    // The two groups of an intercommunicator name the root differently.
    long signature =
        Signature.of(kind, context.isInter() ? NO_ROOT : root, combiner, sent.element());
    ScheduleRunner runner = call.runner();
    Latitude latitude = context.local.latitude;
    if (latitude != null) {
      latitude.beforeCollective(context, kind, runner.schedule(), call.mode == Call.Mode.BLOCKING);
    }
    if (call.mode == Call.Mode.BLOCKING) {
      context.local.checks().checkFree(call.input.span, call.output.span);
      call.runsUserCode = combiner instanceof UserOperator;
      runner.runAsNext(context, signature, received, combiner, call);
    } else {
      call.input.checkOutlivesCall();
      call.output.checkOutlivesCall();
      runner.prepare(context, signature, received, combiner, call.mode == Call.Mode.PERSISTENT);
      call.prepared(CollectiveTransfer.of(context, call, combiner));
    }
  }
}
