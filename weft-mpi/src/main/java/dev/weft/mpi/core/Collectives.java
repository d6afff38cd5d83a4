package dev.weft.mpi.core;

import static dev.weft.mpi.core.Signature.NO_ROOT;
import static dev.weft.mpi.schedule.Schedule.INPUT;
import static dev.weft.mpi.schedule.Schedule.OUTPUT;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Signature.Kind;
import dev.weft.mpi.reduce.Element;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.schedule.Movements;
import dev.weft.mpi.schedule.Reductions;
import dev.weft.mpi.schedule.Schedule;

/**
 * The collectives, over the buffers of a call. The face binds only those that matter at this rank,
 * after asking {@link Context#isRoot}. Where it leaves out one that matters, the call is in place.
 */
public final class Collectives {
  private Collectives() {}

  public static void barrier(Context context, Call call) {
    barrier(context, call, Kind.BARRIER);
  }

  /**
   * The barrier in a dialect's Finalize, which no barrier of the program's own can stand in for.
   */
  public static void lastBarrier(Context context, Call call) {
    barrier(context, call, Kind.FINALIZE);
  }

  private static void barrier(Context context, Call call, Kind kind) {
    Movements.barrier(schedule(call), context.rank(), context.size());
    call.runner().run(context, Signature.of(kind, NO_ROOT, null, Element.BYTE), Element.BYTE, null);
  }

  /** From the root's input to the others' output. */
  public static void bcast(Context context, Call call, int root) {
    long length = (context.isRoot(root) ? call.input : call.output).span.length();
    Movements.bcast(schedule(call), context.rank(), context.size(), root, length);
    move(context, call, Kind.BCAST, root);
  }

  /** In place, the root's own block is in its output already. */
  public static void gather(Context context, Call call, int root) {
    long block = call.output.span.length() / context.size();
    if (context.isRoot(root)) {
      checkOwnBlock(context, call, call.input.span.length(), block);
    }
    call.separateSwappedInput();
    Movements.gather(
        schedule(call),
        context.rank(),
        context.size(),
        root,
        ownBlock(context, call, block),
        call.input.span.length(),
        block);
    move(context, call, Kind.GATHER, root);
  }

  /** In place, the root's own block stays in its input. */
  public static void scatter(Context context, Call call, int root) {
    long block = call.output.span.length();
    long own = OUTPUT;
    if (context.isRoot(root)) {
      block = call.input.span.length() / context.size();
      if (call.output.bound) {
        checkOwnBlock(context, call, block, call.output.span.length());
      } else {
        own = INPUT + root * block;
      }
    }
    call.separateSwappedInput();
    Movements.scatter(schedule(call), context.rank(), context.size(), root, own, block);
    move(context, call, Kind.SCATTER, root);
  }

  /** In place, each rank's own block is in its output already. */
  public static void allGather(Context context, Call call) {
    allGather(context, call, Kind.ALL_GATHER);
  }

  static void allGather(Context context, Call call, Kind kind) {
    long block = call.output.span.length() / context.size();
    checkOwnBlock(context, call, call.input.span.length(), block);
    call.separateSwappedInput();
    Movements.allGather(
        schedule(call),
        context.rank(),
        context.size(),
        ownBlock(context, call, block),
        call.input.span.length(),
        block);
    move(context, call, kind, NO_ROOT);
  }

  /** The input and the output may overlap. */
  public static void allToAll(Context context, Call call) {
    long sentBlock = call.input.span.length() / context.size();
    long block = call.output.span.length() / context.size();
    checkOwnBlock(context, call, sentBlock, block);
    call.separateInput();
    Movements.allToAll(schedule(call), context.rank(), context.size(), sentBlock, block);
    move(context, call, Kind.ALL_TO_ALL, NO_ROOT);
  }

  /** In place, the root's contribution is in its output. */
  public static void reduce(Context context, Call call, Operator operator, int root) {
    Operand own = contribution(context, call, operator);
    call.separateInput();
    Reductions.reduce(
        schedule(call), context.rank(), context.size(), root, place(call), own.span.length());
    call.runner()
        .run(context, Signature.of(Kind.REDUCE, root, operator, own.type), own.type, operator);
  }

  /** In place, each rank's contribution is in its output. */
  public static void allReduce(Context context, Call call, Operator operator) {
    Operand own = contribution(context, call, operator);
    long length = own.span.length();
    Kind kind = Reductions.isLarge(length) ? Kind.LARGE_ALL_REDUCE : Kind.ALL_REDUCE;
    long signature = Signature.of(kind, NO_ROOT, operator, own.type);
    if (SmallAllReduce.suits(context, own.type, length)) {
      call.smallAllReduce().run(context, signature, operator, own.type, own.span, call.output.span);
      return;
    }
    call.separateInput();
    Reductions.allReduce(
        schedule(call), context.rank(), context.size(), place(call), length, own.type.bytes());
    call.runner().run(context, signature, own.type, operator);
  }

  private static Operand contribution(Context context, Call call, Operator operator) {
    Operand own = call.input.bound ? call.input : call.output;
    if (!operator.appliesTo(own.type)) {
      throw context.local.errors.of(
          ErrorClass.OP, "cannot apply " + operator + " to " + own.type.keyword() + "s");
    }
    return own;
  }

  private static long place(Call call) {
    return call.input.bound ? INPUT : OUTPUT;
  }

  private static long ownBlock(Context context, Call call, long block) {
    return call.input.bound ? INPUT : OUTPUT + context.rank() * block;
  }

  private static void checkOwnBlock(Context context, Call call, long length, long room) {
    if (length > room) {
      throw context.local.errors.truncated("this rank itself", length, room, call.output.type);
    }
  }

  private static Schedule schedule(Call call) {
    return call.runner().newSchedule();
  }

  private static void move(Context context, Call call, Kind kind, int root) {
    Element sent = (call.input.bound ? call.input : call.output).type;
    call.runner().run(context, Signature.of(kind, root, null, sent), call.output.type, null);
  }
}
