package dev.weft.mpi.core;

import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.memory.Span;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.type.TypeMap;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Work that outlives its call: the core of a request. It is <em>active</em> from its start until
 * its result is collected, and can then be started again.
 */
public abstract class Transfer {
  static final StatusFactory<Boolean> NOTHING = (_, _, _, _, _) -> true;

  // While it is starting, the operation still looks done from its last use.
  private static final int IDLE = 0;
  private static final int STARTING = 1;
  private static final int ACTIVE = 2;

  /** Active, but the program need not complete it. */
  private static final int EXCUSED = 3;

  private static final VarHandle STATE;

  static {
    try {
      STATE = MethodHandles.lookup().findVarHandle(Transfer.class, "state", int.class);
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("Transfer.state", impossible);
    }
  }

  final Operation operation;

  // These change only when a spare is put to a new use.
  Context context;
  TypeMap type;

  /** Its place in the last list that was checked for repeats. */
  int lastIndex;

  @SuppressWarnings({"UnusedVariable", "FieldCanBeFinal"}) // Reached through STATE.
  private int state = IDLE;

  private boolean everStarted;

  /** In a simulation: whether a test has found it done since its start. */
  private boolean wasFoundDone;

  /** How the ledger lists the last start, if it does. */
  private @Nullable Duty duty;

  /**
   * A transfer that is not yet started.
   *
   * @param operation done whenever the transfer is
   * @param type what its status counts in
   */
  protected Transfer(Context context, Operation operation, TypeMap type) {
    this.context = context;
    this.operation = operation;
    this.type = type;
  }

  /** Sets the work going. */
  protected abstract void begin();

  /** The status of work that is done, or the error that it ended in. */
  protected abstract <S> S outcome(StatusFactory<S> statuses);

  /** False if the arena of a buffer has been closed, so that it should not be started. */
  protected boolean buffersAreAlive() {
    return true;
  }

  /** False if it does nothing, so that a program loses nothing by never completing it. */
  boolean mustBeCompleted() {
    return true;
  }

  /** Tells it from transfers that other lines of the program have made, as far as that is cheap. */
  long trait() {
    return Long.MIN_VALUE;
  }

  /** The user's memory that it reads, if that is known. */
  @Nullable Span memoryRead() {
    return null;
  }

  /** The user's memory that it writes, if that is known. */
  @Nullable Span memoryWritten() {
    return null;
  }

  /** The status of something that is not one message. */
  protected final <S> S withoutEnvelope(long bytes, StatusFactory<S> statuses) {
    return statuses.create(
        Context.ANY_SOURCE, Context.ANY_TAG, bytes, type, /* cancelled= */ false);
  }

  public Context context() {
    return context;
  }

  /** Starts the transfer, and returns it. */
  public Transfer start() {
    checkStartable();
    if (!STATE.compareAndSet(this, IDLE, STARTING)) {
      throw stillActive();
    }
    return startNew();
  }

  /** Starts a transfer that the current call has made, and that no other thread knows of yet. */
  public final Transfer startNew() {
    int next = IDLE;
    try {

      if (mustBeCompleted()) {
        beginInLedger();
        next = ACTIVE;
      } else {
        begin();
        next = EXCUSED;
      }
      everStarted = true;
      wasFoundDone = false;
    } finally {
      STATE.setRelease(this, next);
    }
    return this;
  }

  private void beginInLedger() {
    Ledger ledger = context.local.checks().ledger();
    duty = ledger.start(this);
    try {
      begin();
    } catch (RuntimeException | Error failure) {
      ledger.end(duty);
      throw failure;
    }
  }

  /** Says that the program has given the request up, or handed it on, and will not complete it. */
  public void excuse() {
    Duty listed = duty;
    if (STATE.compareAndSet(this, ACTIVE, EXCUSED)) {
      duty = null;
      context.local.checks().ledger().end(listed);
    }
  }

  public void checkStartable() {
    context.local.checkOpen();
    if (isActive()) {
      throw stillActive();
    }
    if (!buffersAreAlive()) {
      throw context.local.errors.bufferFreed();
    }
  }

  private MpiException stillActive() {
    return context.local.errors.of(
        ErrorClass.REQUEST,
        "was given a request that is still active: wait for it or test it first");
  }

  public boolean isActive() {
    return (int) STATE.getAcquire(this) >= ACTIVE;
  }

  /** Whether collecting would not have to wait. Makes no progress. */
  public boolean isDone() {
    return operation.isDone();
  }

  /** Makes progress, and returns whether the transfer is done. */
  public boolean test() {
    context.local.callers().add();
    Latitude latitude = context.local.latitude;
    if (latitude != null) {
      latitude.understudy.beforePoll();
    }
    if (!isDone()) {
      context.local.engine.poll();
    }
    return isDone() && (latitude == null || !isOverlooked(latitude));
  }

  /** Only at the first look, so that a test of many succeeds soon and none takes a success back. */
  private boolean isOverlooked(Latitude latitude) {
    boolean isFirstLook = !wasFoundDone;
    wasFoundDone = true;
    return isFirstLook && isActive() && latitude.overlooks();
  }

  /** Returns whether the transfer was done in time. */
  public boolean await(long timeoutNanos) {
    context.local.callers().add();
    return context.local.engine.await(operation, timeoutNanos);
  }

  /** Withdraws a message that has not matched. Any other work goes on. */
  public void cancel() {
    context.local.callers().add();
    context.local.engine.cancel(operation);
    excuse();
  }

  /** The status of a transfer that is done, or the error that it ended in. It stays active. */
  public <S> S status(StatusFactory<S> statuses) {
    if (!everStarted) {
      return withoutEnvelope(0, statuses);
    }
    S status = outcome(statuses);
    Duty listed = duty;
    if (listed != null && listed.loan != null) {
      checkUntouched(listed, listed.loan);
    }
    return status;
  }

  private void checkUntouched(Duty listed, Loan loan) {
    if (loan.wasChanged()) {
      context
          .local
          .checks()
          .doubt(
              ErrorClass.BUFFER,
              "finds that the buffer of "
                  + listed.origin.site()
                  + " was changed while it was being sent");
    }
  }

  /** Like {@link #status}, but leaves the transfer inactive, even if it throws. */
  public <S> S collect(StatusFactory<S> statuses) {
    try {
      return status(statuses);
    } finally {
      deactivate();
    }
  }

  /** If a transfer that is done has failed, leaves it inactive and throws its error. */
  public void collectIfFailed() {
    try {
      status(NOTHING);
    } catch (RuntimeException | Error failure) {
      deactivate();
      throw failure;
    }
  }

  /** Deactivates a transfer that is done, for a caller that then forgets it for good. */
  public final void discard() {
    if (deactivate()) {
      everStarted = false;
      duty = null;
      onDiscarded();
    }
  }

  /** May keep the transfer for another use. */
  void onDiscarded() {}

  /** Lets a transfer that is done be started again. Only one of several callers gets true. */
  public boolean deactivate() {
    Duty listed = duty;
    if (STATE.compareAndSet(this, ACTIVE, IDLE)) {
      context.local.checks().ledger().end(listed);
      return true;
    }
    return STATE.compareAndSet(this, EXCUSED, IDLE);
  }
}
