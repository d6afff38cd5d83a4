package dev.weft.mpi.window;

import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Port;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.core.Understudy;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.reduce.Combiner;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import org.jspecify.annotations.Nullable;

/**
 * Checks accesses, and sets them going. Each takes a call whose input is bound to the data that it
 * sends, and whose output to the room for what it fetches. At the target it reaches {@code count}
 * elements of a type, from {@code index} of that rank's units on. It returns a request if its
 * ending is one.
 */
public final class Accesses {
  private final WindowCore window;
  private final Context context;
  private final Errors errors;
  private final Agent agent;
  private final Epochs epochs;
  private final Directory directory;

  Accesses(WindowCore window, Context context, Agent agent, Epochs epochs, Directory directory) {
    this.window = window;
    this.context = context;
    this.agent = agent;
    this.epochs = epochs;
    this.directory = directory;
    errors = context.local().errors();
  }

  public @Nullable Transfer put(
      Call call, int rank, long index, long count, TypeMap type, Ending ending) {
    long length = checkSent(call.input(), count, type);
    return issue(call, Page.UPDATE, null, 0, length, rank, index, count, type, ending);
  }

  public @Nullable Transfer get(
      Call call, int rank, long index, long count, TypeMap type, Ending ending) {
    long length = checkFetched(call.output(), count, type);
    return issue(call, Page.FETCH, null, 0, length, rank, index, count, type, ending);
  }

  public @Nullable Transfer accumulate(
      Call call, Combiner combiner, int rank, long index, long count, TypeMap type, Ending ending) {
    long length = checkSent(call.input(), count, type);
    Operator operator = checkOperator(combiner, type, length);
    if (operator == Operator.NO_OP) {
      throw errors.of(ErrorClass.OP, "cannot apply NO_OP, which is for the calls that fetch");
    }
    return issue(call, Page.UPDATE, operator, 0, length, rank, index, count, type, ending);
  }

  /** With NO_OP, the input is not looked at. */
  public @Nullable Transfer getAccumulate(
      Call call, Combiner combiner, int rank, long index, long count, TypeMap type, Ending ending) {
    long length = checkFetched(call.output(), count, type);
    Operator operator = checkOperator(combiner, type, length);
    if (operator != Operator.NO_OP && checkSent(call.input(), count, type) < length) {
      throw errors.of(
          ErrorClass.COUNT,
          "needs "
              + type.element().measure(length)
              + " to combine with the target's, but was given "
              + type.element().measure(call.input().length()));
    }
    return issue(call, Page.FETCH, operator, 0, length, rank, index, count, type, ending);
  }

  /** The bits of the one element in a call's input, for {@link #compareAndSwap} to expect. */
  public long bitsOf(Call call) {
    TypeMap type = call.input().type();
    if (!type.isPrimitive() || type.element() == Element.MIXED) {
      throw errors.of(ErrorClass.TYPE, "needs a primitive type, but was given " + type);
    }
    call.longs[0] = 0;
    call.output().bind(call.longs, 0, 1, TypeMap.of(Element.LONG));
    call.copy();
    return call.longs[0];
  }

  /** Fetches one element, and replaces it by the input if it has the expected bits. */
  public void compareAndSwap(Call call, long expected, int rank, long index, Ending ending) {
    TypeMap type = call.input().type();
    issue(call, Page.SWAP, Operator.REPLACE, expected, type.size(), rank, index, 1, type, ending);
  }

  /** Without an operator it is a put or a get. */
  private @Nullable Transfer issue(
      Call call,
      int verb,
      @Nullable Operator operator,
      long expected,
      long length,
      int rank,
      long index,
      long count,
      TypeMap type,
      Ending ending) {
    Operator applied =
        operator != null ? operator : verb == Page.UPDATE ? Operator.REPLACE : Operator.NO_OP;
    boolean sends = applied != Operator.NO_OP;
    if (sends) {
      call.input().checkOutlivesCall();
    }
    if (verb != Page.UPDATE) {
      call.output().checkOutlivesCall();
    }
    boolean hasTarget = window.isTarget(rank);
    boolean moves = hasTarget && length > 0;
    long offset = moves ? directory.offsetOf(rank, index, count, type) : 0;
    Understudy understudy = context.local().understudy();
    boolean isDeferred = false;
    if (understudy != null && moves) {
      understudy.beforeSending(context.peer(rank));
      isDeferred = ending == Ending.FLUSH && understudy.takes(Understudy.Liberty.DEFER);
    }
    Access access;
    Port port = window.enter();
    try {
      // First, as another thread may end the epoch or close the window during a wait.
      while (moves && !agent.hasRoom(rank)) {
        agent.awaitTurn();
        window.checkOpen();
      }
      if (hasTarget) {
        epochs.checkAccess(rank);
      }
      if (!moves && ending != Ending.REQUEST) {
        return null;
      }
      access = agent.newAccess(verb, applied, ending);
      access.type = type;
      access.request = ending == Ending.REQUEST ? new Operation() : null;
      if (moves) {
        access.isDeferred = isDeferred;
        access.isPlain = operator == null;
        access.expected = expected;
        access.shape = type.isDense() ? null : type.times(count);
        access.offset = offset;
        access.length = length;
        if (sends) {
          access.source.slice(call.input().span(), 0, length);
        }
        if (verb != Page.UPDATE) {
          access.result.slice(call.output().span(), 0, length);
        }
        agent.issue(port, rank, access);
        if (ending == Ending.RETURN) {
          window.report(agent.await(access));
        }
      }
    } finally {
      agent.leave();
    }
    return ending == Ending.REQUEST ? new AccessTransfer(context, access).start() : null;
  }

  /** As with a message, the data may be shorter than its destination. Returns its length. */
  private long checkSent(Operand data, long count, TypeMap type) {
    checkFits(data.length(), data.type(), lengthOf(count, type), type, "the target");
    return data.length();
  }

  private long checkFetched(Operand room, long count, TypeMap type) {
    long length = lengthOf(count, type);
    checkFits(length, type, room.length(), room.type(), "the buffer");
    return length;
  }

  private void checkFits(long length, TypeMap from, long room, TypeMap to, String destination) {
    if (length > 0 && !from.element().goesWith(to.element())) {
      throw errors.of(
          ErrorClass.TYPE,
          "would move "
              + from.element().keyword()
              + "s, but "
              + destination
              + " has "
              + to.element().keyword()
              + "s");
    }
    if (length > room) {
      throw errors.of(
          ErrorClass.TRUNCATED,
          "would move "
              + from.element().measure(length)
              + ", but "
              + destination
              + " has room for "
              + to.element().measure(room));
    }
  }

  private long lengthOf(long count, TypeMap type) {
    long length = count * type.size();
    if (count < 0 || length < 0 || Math.multiplyHigh(count, type.size()) != 0) {
      throw errors.of(
          ErrorClass.COUNT,
          count < 0
              ? "needs a target count of at least 0, but was given " + count
              : "was given " + type.count(count) + ", which no memory could hold");
    }
    return length;
  }

  private Operator checkOperator(Combiner combiner, TypeMap type, long length) {
    if (!(combiner instanceof Operator operator)) {
      throw errors.of(
          ErrorClass.OP, "needs a built-in operator, as a function cannot run at the target");
    }
    if (operator == Operator.REPLACE || operator == Operator.NO_OP) {
      return operator;
    }
    if (!operator.appliesTo(type)) {
      throw errors.of(
          ErrorClass.OP,
          "cannot apply "
              + operator
              + " to "
              + (type.isPrimitive() ? type + "s" : "elements of " + type));
    }
    if (length % operator.unitBytes(type) != 0) {
      throw errors.of(
          ErrorClass.TYPE,
          "needs a multiple of " + operator.unitBytes(type) + " bytes, but was given " + length);
    }
    return operator;
  }
}
