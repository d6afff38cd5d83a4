package dev.weft.mpi.core;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Port;
import dev.weft.fabric.engine.Routine;
import dev.weft.fabric.memory.Scratch;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.reduce.Combiner;
import dev.weft.mpi.reduce.Reducer;
import dev.weft.mpi.reduce.UserOperator;
import dev.weft.mpi.schedule.Schedule;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the steps of a collective, and checks each message that arrives. It either waits for
 * each round, or goes as far as it can in one turn of a routine.
 */
final class ScheduleRunner {
  /** About how much a turn copies or combines, since it holds the engine's lock meanwhile. */
  private static final long TURN_BYTES = 128 * 1024;

  private final Schedule schedule = new Schedule();
  private final Span input;
  private final Span output;
  private final Scratch scratch = new Scratch();
  private final List<Operation> operations = new ArrayList<>();

  // The collective.
  private long tag;
  private long signature;
  private TypeMap type = TypeMap.of(Element.BYTE);
  private @Nullable Combiner combiner;

  // How far it has come. The round under way is the steps from its start on, one operation each.
  private int step;
  private int roundStart;
  private int started;
  private int checked;
  private long computedBytes;
  private long lastReceivedBytes;

  /**
   * Set once the user's function has thrown, here or at a rank whose data has come here. The
   * messages go on, marked as spoiled, so that no rank is left waiting.
   */
  private @Nullable Throwable spoiler;

  /** The first message of this run that is worth a warning. */
  private @Nullable Mismatch doubt;

  ScheduleRunner(Span input, Span output) {
    this.input = input;
    this.output = output;
  }

  Schedule schedule() {
    return schedule;
  }

  /** An empty schedule, for an algorithm to fill. */
  Schedule newSchedule() {
    schedule.clear();
    return schedule;
  }

  /**
   * Runs the schedule as the communicator's next blocking collective.
   *
   * @param signature what this rank's messages say of themselves
   * @param received the type of the elements that it receives
   */
  void runAsNext(
      Context context, long signature, TypeMap received, @Nullable Combiner combiner, Call call) {
    describe(context, signature, received, combiner);
    Checks checks = context.local.checks();
    Presence presence = call.presence();
    this.signature = context.enterCollective(signature);
    tag = context.blockingTag();
    try {
      checks.journal.enter(presence, context, this.signature, length());
      run(context, context.local.errors, call.reducer);
      if (doubt != null) {
        doubt.warn(context, Journal.current(context));
      }
    } catch (RuntimeException thrown) {
      throw checks.failure(presence, context, this.signature, thrown);
    } finally {
      checks.journal.leave(presence);
      this.combiner = null;
      scratch.trim(Call.KEPT_BYTES);
      context.leaveCollective();
    }
  }

  /** Makes the schedule the communicator's next request, which may be run any number of times. */
  void prepare(
      Context context,
      long signature,
      TypeMap received,
      @Nullable Combiner combiner,
      boolean persistent) {
    describe(context, signature, received, combiner);
    tag = context.nextRequestTag(persistent);
    context.local.checks().journal.request(context, tag, signature, length());
  }

  /** The bytes that this rank gives, or if it gives none, has room for. */
  private long length() {
    return input.length() > 0 ? input.length() : output.length();
  }

  private void describe(
      Context context, long signature, TypeMap received, @Nullable Combiner combiner) {
    if (schedule.scratchBytes() > 0) {
      Call.resize(scratch, schedule.scratchBytes(), context.local.errors);
    }
    this.signature = signature;
    this.type = received;
    this.combiner = combiner;
  }

  /**
   * Runs from start to finish. If it throws, as a {@link Mismatch.Found} or otherwise, no buffer is
   * in use afterwards.
   */
  void run(Context context, Errors errors, Reducer reducer) {
    Engine engine = context.local.engine;
    rewind();
    try {
      advance(context, errors, engine, reducer, /* waits= */ true);
      if (spoiler instanceof Error error) {
        throw error;
      } else if (spoiler instanceof RuntimeException thrown) {
        throw thrown;
      }
    } finally {
      spoiler = null;
      if (started > 0) {
        cancelRound(engine);
        operations
            .subList(0, started)
            .forEach(operation -> engine.await(operation, Platform.FOREVER));
        endRound();
      }
    }
  }

  long signature() {
    return signature;
  }

  /** Which request it has prepared. */
  Sighting.Id request(Context context) {
    return Journal.ofRequest(context, tag);
  }

  /** What the last run has found that is worth a warning. */
  @Nullable Mismatch doubt() {
    return doubt;
  }

  Span input() {
    return input;
  }

  Span output() {
    return output;
  }

  void rewind() {
    if (doubt != null) {
      doubt = null;
    }
    step = 0;
    computedBytes = 0;
  }

  /** If this throws, the round must be cancelled and ended. */
  Routine.Turn advance(Context context, Errors errors, Port port, Reducer reducer, boolean waits) {
    for (; step < schedule.steps(); step++) {
      switch (schedule.action(step)) {
        case Schedule.AWAIT -> {
          if (!checkRound(context, errors, waits)) {
            return Routine.Turn.WAITING;
          }
        }
        case Schedule.COPY, Schedule.REDUCE -> {
          if (!compute(errors, reducer, waits ? Long.MAX_VALUE : TURN_BYTES)) {
            return Routine.Turn.BUSY;
          }
        }
        default -> start(context, errors, port, waits);
      }
    }
    return Routine.Turn.FINISHED;
  }

  private void start(Context context, Errors errors, Port port, boolean waits) {
    if (started == 0) {
      roundStart = step;
    }
    if (started == operations.size()) {
      operations.add(new Operation());
    }
    Operation operation = operations.get(started++);
    int action = schedule.action(step);
    int member = schedule.rank(step);
    long place = action == Schedule.RECEIVE ? schedule.to(step) : schedule.from(step);
    long length = action == Schedule.RELAY ? lastReceivedBytes : schedule.length(step);
    operation.buffer().slice(span(place), Schedule.offset(place), length);
    int flags = waits && schedule.action(step + 1) == Schedule.AWAIT ? Engine.WAIT : 0;
    long peer = context.peerOfMember(member);
    if (action == Schedule.RECEIVE) {
      port.receive(operation, peer, context.tagAtMember(context.self(), tag), 0, flags);
    } else {
      port.send(
          operation,
          peer,
          context.tagAtMember(member, tag),
          signatureOf(step, spoiler != null),
          flags);
    }
    if (operation.isDone()) {
      PointToPoint.check(errors, operation);
    }
  }

  /** Returns whether the round is over. */
  private boolean checkRound(Context context, Errors errors, boolean waits) {
    for (; checked < started; checked++) {
      Operation operation = operations.get(checked);
      if (waits) {
        context.local.engine.await(operation, Platform.FOREVER);
      } else if (!operation.isDone()) {
        return false;
      }
      PointToPoint.check(errors, operation);
      int itsStep = roundStart + checked;
      if (schedule.action(itsStep) == Schedule.RECEIVE) {
        boolean spoiled =
            combiner instanceof UserOperator && Signature.isSpoiled(operation.signature());
        Mismatch found =
            Arrival.check(
                context,
                operation,
                schedule.rank(itsStep),
                signatureOf(itsStep, spoiled),
                type.element(),
                schedule.needsExactLength(itsStep));
        if (found != null && doubt == null) {
          doubt = found;
        }
        lastReceivedBytes = operation.length();
        if (spoiled && spoiler == null) {
          spoiler =
              errors.of(
                  ErrorClass.OP, "has no result, because its operator has thrown at another rank");
        }
      }
    }
    return endRound();
  }

  void cancelRound(Port port) {
    operations.subList(0, started).forEach(port::cancel);
  }

  /** Lets go of the round's buffers and returns true, unless one of them is still in use. */
  boolean endRound() {
    for (; checked < started; checked++) {
      if (!operations.get(checked).isDone()) {
        return false;
      }
    }
    for (int i = 0; i < started; i++) {
      operations.get(i).buffer().clear();
    }
    started = checked = 0;
    return true;
  }

  /** Returns whether the step is done, having dealt with about so many bytes at most. */
  private boolean compute(Errors errors, Reducer reducer, long mostBytes) {
    long done = computedBytes;
    long length = schedule.length(step) - done;
    if (length > mostBytes) {
      long unit = combiner == null ? 1 : combiner.unitBytes(type);
      length = Math.ceilDiv(mostBytes, unit) * unit;
    }
    long from = schedule.from(step) + done;
    long to = schedule.to(step) + done;
    try {
      if (schedule.action(step) == Schedule.COPY) {
        span(from).copyTo(Schedule.offset(from), span(to), Schedule.offset(to), length);
      } else if (spoiler == null) {
        long right = schedule.right(step) + done;
        reducer.reduce(
            Objects.requireNonNull(combiner),
            type,
            span(from),
            Schedule.offset(from),
            span(right),
            Schedule.offset(right),
            span(to),
            Schedule.offset(to),
            length);
      }
    } catch (RuntimeException | Error thrown) {
      if (thrown instanceof IllegalStateException && !buffersAreAlive()) {
        throw errors.bufferFreed();
      } else if (!(combiner instanceof UserOperator)) {
        throw thrown;
      }
      spoiler = thrown;
    }
    computedBytes = done + length < schedule.length(step) ? done + length : 0;
    return computedBytes == 0;
  }

  boolean buffersAreAlive() {
    return input.isAlive() && output.isAlive();
  }

  private long signatureOf(int step, boolean spoiled) {
    return Signature.with(
        spoiled ? Signature.spoiled(signature) : signature, schedule.method(step));
  }

  private Span span(long place) {
    long area = Schedule.area(place);
    return area == Schedule.INPUT ? input : area == Schedule.OUTPUT ? output : scratch.span();
  }
}
