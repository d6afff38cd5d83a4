package dev.weft.mpi.core;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.memory.Scratch;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.reduce.Element;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.reduce.Reducer;
import dev.weft.mpi.schedule.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries out the steps of a collective, and checks each message that arrives. */
final class ScheduleRunner {
  private static final long KEPT_SCRATCH_BYTES = 4 << 20;

  private final Schedule schedule = new Schedule();
  private final Span input;
  private final Span output;
  private final Scratch scratch = new Scratch();
  private final Reducer reducer;
  private final List<Operation> operations = new ArrayList<>();

  /** The round under way is the steps from here on, one operation each. */
  private int roundStart;

  private int started;

  ScheduleRunner(Span input, Span output, Reducer reducer) {
    this.reducer = reducer;
    this.input = input;
    this.output = output;
  }

  /** An empty schedule, for an algorithm to fill. */
  Schedule newSchedule() {
    schedule.clear();
    return schedule;
  }

  /**
   * Runs the schedule as the communicator's next collective.
   *
   * @param signature what this rank's messages say of themselves
   * @param received the type of the elements that it receives
   */
  void run(Context context, long signature, Element received, @Nullable Operator operator) {
    Errors errors = context.local.errors;
    context.enterCollective();
    try {
      if (schedule.scratchBytes() > 0) {
        Call.resize(scratch, schedule.scratchBytes(), errors);
      }
      for (int step = 0; step < schedule.steps(); step++) {
        switch (schedule.action(step)) {
          case Schedule.SEND, Schedule.RECEIVE -> start(context, step, signature);
          case Schedule.AWAIT -> finishRound(context, signature, received, operator != null);
          default -> compute(step, received, operator, errors);
        }
      }
    } finally {
      if (started > 0) {
        abandonRound(context.local.engine);
      }
      scratch.trim(KEPT_SCRATCH_BYTES);
      context.leaveCollective();
    }
  }

  private void start(Context context, int step, long signature) {
    if (started == 0) {
      roundStart = step;
    }
    if (started == operations.size()) {
      operations.add(new Operation());
    }
    Operation operation = operations.get(started++);
    int rank = schedule.rank(step);
    boolean sends = schedule.action(step) == Schedule.SEND;
    long place = sends ? schedule.from(step) : schedule.to(step);
    operation.buffer().slice(span(place), Schedule.offset(place), schedule.length(step));
    int flags = schedule.action(step + 1) == Schedule.AWAIT ? Engine.WAIT : 0;
    Engine engine = context.local.engine;
    if (sends) {
      engine.send(operation, context.peer(rank), context.collectiveTagAt(rank), signature, flags);
    } else {
      engine.receive(
          operation, context.peer(rank), context.collectiveTagAt(context.rank()), 0, flags);
    }
    if (operation.isDone()) {
      PointToPoint.check(context, operation);
    }
  }

  private void finishRound(Context context, long signature, Element received, boolean reduces) {
    for (int i = 0; i < started; i++) {
      Operation operation = operations.get(i);
      context.local.engine.await(operation, Platform.FOREVER);
      PointToPoint.check(context, operation);
      if (schedule.action(roundStart + i) == Schedule.RECEIVE) {
        Arrival.check(
            context, operation, schedule.rank(roundStart + i), signature, received, reduces);
      }
      operation.buffer().clear();
    }
    started = 0;
  }

  /** Takes back what is still under way, so that no buffer is in use once the call has thrown. */
  private void abandonRound(Engine engine) {
    for (Operation operation : operations.subList(0, started)) {
      engine.cancel(operation);
    }
    for (Operation operation : operations.subList(0, started)) {
      engine.await(operation, Platform.FOREVER);
      operation.buffer().clear();
    }
    started = 0;
  }

  private void compute(int step, Element type, @Nullable Operator operator, Errors errors) {
    long from = schedule.from(step);
    long to = schedule.to(step);
    long length = schedule.length(step);
    try {
      if (schedule.action(step) == Schedule.COPY) {
        span(from).copyTo(Schedule.offset(from), span(to), Schedule.offset(to), length);
      } else {
        long right = schedule.right(step);
        reducer.reduce(
            Objects.requireNonNull(operator),
            type,
            span(from),
            Schedule.offset(from),
            span(right),
            Schedule.offset(right),
            span(to),
            Schedule.offset(to),
            length);
      }
    } catch (IllegalStateException arenaClosed) {
      throw errors.bufferFreed();
    }
  }

  private Span span(long place) {
    long area = Schedule.area(place);
    return area == Schedule.INPUT ? input : area == Schedule.OUTPUT ? output : scratch.span();
  }
}
