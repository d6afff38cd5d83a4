package dev.weft.mpi.pool;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Port;
import dev.weft.fabric.engine.Routine;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Parcel;
import dev.weft.mpi.core.ParcelReceive;
import dev.weft.mpi.core.Tags;
import dev.weft.mpi.core.Undertaking;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.pool.Protocol.Letter;
import dev.weft.mpi.type.Element;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Hands each waiting task to the worker that has been idle longest. It is a routine, so it needs no
 * thread, goes on while the application computes, and diagnosis sees whom it waits for. Every
 * method needs the engine's lock.
 */
final class Dispatcher extends Routine implements Undertaking {
  /** A task that kills whoever runs it must not kill them all. */
  private static final int MOST_DEATHS = 3;

  /** A task at a worker. The receive names that worker, and so fails if it goes. */
  private record Shift(
      int worker, Assignment assignment, Operation send, ParcelReceive answer, Operation receive) {}

  private final Context context;
  private final Errors errors;
  private final boolean survives;
  private final SequencedSet<Assignment> waiting = new LinkedHashSet<>();
  private final Deque<Integer> idle = new ArrayDeque<>();
  private final List<Shift> shifts = new ArrayList<>();

  private boolean isShutdown;

  /** The session is closing, with tasks undone. The workers are left to notice, and say so. */
  private boolean isAbandoned;

  /** What has become of the last worker that was lost. */
  private @Nullable Failure lastLoss;

  /** Null until the workers are told to stop. */
  private @Nullable List<Operation> farewells;

  Dispatcher(Context context) {
    this.context = context;
    errors = context.local().errors();
    survives = Protocol.survives(context);
    for (int worker = 1; worker < context.size(); worker++) {
      idle.add(worker);
    }
  }

  @Override
  public Context context() {
    return context;
  }

  int workers() {
    return idle.size() + shifts.size();
  }

  boolean isShutdown() {
    return isShutdown;
  }

  void add(Assignment assignment) {
    waiting.add(assignment);
  }

  boolean cancel(Assignment assignment) {
    waiting.remove(assignment);
    return assignment.endWith(new Assignment.Cancelled());
  }

  /** Cancels the tasks that wait, and returns them. */
  List<Letter> cancelWaiting() {
    List<Letter> tasks = new ArrayList<>();
    for (Assignment assignment : List.copyOf(waiting)) {
      tasks.add(Objects.requireNonNull(assignment.task()));
      cancel(assignment);
    }
    return tasks;
  }

  void shutdown() {
    isShutdown = true;
  }

  void onSessionClosing() {
    isShutdown = true;
    isAbandoned |= !shifts.isEmpty();
    Failure closed = new Failure(Failure.Kind.CLOSED, context.local().id(), "");
    failWaiting(new Assignment.Lost(() -> errors.of(closed)));
  }

  @Override
  protected Turn resume(Port port) {
    // An operation that is done at once earns no turn.
    do {
      handOut(port);
    } while (collect(port));
    if (workers() == 0 && lastLoss != null) {
      failWaiting(lost(lastLoss, "has no worker left to run the task: the last was "));
    }
    return isShutdown && shifts.isEmpty() && dismiss(port) ? Turn.FINISHED : Turn.WAITING;
  }

  private void handOut(Port port) {
    while (!waiting.isEmpty() && !idle.isEmpty()) {
      int worker = idle.removeFirst();
      Assignment assignment = waiting.removeFirst();
      ParcelReceive answer = ParcelReceive.ofRoutine(context, worker, Context.ANY_TAG);
      Operation receive = answer.postThrough(port);
      // Then the send's success tells a worker that died of the task from one that was dead before.
      int flags = survives ? Engine.SYNCHRONOUS : 0;
      Operation send = send(port, worker, Objects.requireNonNull(assignment.task()), flags);
      shifts.add(new Shift(worker, assignment, send, answer, receive));
    }
  }

  private Operation send(Port port, int worker, Letter letter, int flags) {
    Operation send = new Operation();
    send.buffer().wrap(letter.parcel().bytes());
    long tag = context.tagAt(worker, letter.tag());
    port.send(send, context.peer(worker), tag, Element.OBJECT.code(), flags);
    return send;
  }

  /** Returns whether any shift has ended. */
  private boolean collect(Port port) {
    int before = shifts.size();
    for (Iterator<Shift> each = shifts.iterator(); each.hasNext(); ) {
      Shift shift = each.next();
      if (shift.send.isDone() && shift.send.failure() != null) {
        port.cancel(shift.receive);
      }
      if (shift.send.isDone() && shift.receive.isDone()) {
        each.remove();
        end(shift);
      }
    }
    return shifts.size() < before;
  }

  private void end(Shift shift) {
    Failure failure = shift.receive.isCancelled() ? shift.send.failure() : shift.receive.failure();
    if (failure != null) {
      onLoss(shift, failure);
      return;
    }
    idle.addLast(shift.worker);
    ParcelReceive answer = shift.answer;
    shift.assignment.endWith(
        new Assignment.Answered(
            context.local().acquaintances().name(context.peer(shift.worker)),
            Tags.tag(shift.receive.tag()),
            () -> Letter.of(answer.statusOfPosted(Protocol.TAG), answer)));
  }

  private void onLoss(Shift shift, Failure failure) {
    lastLoss = failure;
    Assignment assignment = shift.assignment;
    if (!survives || isAbandoned) {
      assignment.endWith(new Assignment.Lost(() -> errors.of(failure)));
    } else if (shift.send.failure() == null && ++assignment.deaths == MOST_DEATHS) {
      String words = "gives the task up, since " + MOST_DEATHS + " workers died while they ran it";
      assignment.endWith(lost(failure, words + ": the last was "));
    } else if (!assignment.isDone()) {
      waiting.addFirst(assignment);
    }
  }

  private Assignment.Lost lost(Failure failure, String words) {
    return new Assignment.Lost(
        () -> {
          String worker = context.local().acquaintances().nameWithHost(failure.peer());
          ErrorClass errorClass = errors.of(failure).errorClass();
          return errors.of(errorClass, words + worker);
        });
  }

  private void failWaiting(Assignment.Lost lost) {
    while (!waiting.isEmpty()) {
      waiting.removeFirst().endWith(lost);
    }
  }

  /** Returns whether the workers have been told. One that has gone needs no telling. */
  private boolean dismiss(Port port) {
    if (farewells == null) {
      farewells = new ArrayList<>();
      Letter stop = new Letter(Protocol.STOP, Parcel.apology("has no more tasks", null));
      for (int worker : isAbandoned ? List.<Integer>of() : idle) {
        farewells.add(send(port, worker, stop, Engine.DETACHED));
      }
    }
    return farewells.stream().allMatch(Operation::isDone);
  }
}
