package dev.weft.mpi.core;

import dev.weft.fabric.engine.Port;
import dev.weft.fabric.engine.Routine;
import dev.weft.fabric.memory.Span;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.reduce.Combiner;
import dev.weft.mpi.reduce.Reducer;
import dev.weft.mpi.reduce.UserOperator;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import org.jspecify.annotations.Nullable;

/** A collective that outlives its call. Whichever thread makes progress takes it further. */
final class CollectiveTransfer extends Transfer {
  /** Comes before what is said of the collective, in a call that completes its request. */
  static final String SUBJECT = "finds that its collective ";

  private final Steps steps;

  /**
   * The user's code may not run under the engine's lock, so a function gets a thread of its own.
   */
  private final @Nullable Transfer errand;

  private CollectiveTransfer(Context context, Steps steps, @Nullable Transfer errand) {
    super(context, errand == null ? steps.operation() : errand.operation, TypeMap.of(Element.BYTE));
    this.steps = steps;
    this.errand = errand;
  }

  static Transfer of(Context context, Call call, @Nullable Combiner combiner) {
    Steps steps = new Steps(context, call.runner());
    return new CollectiveTransfer(
        context,
        steps,
        combiner instanceof UserOperator
            ? Errand.of(context, TypeMap.of(Element.BYTE), _ -> steps.runAll(call.reducer))
            : null);
  }

  @Override
  protected boolean buffersAreAlive() {
    return steps.runner.buffersAreAlive();
  }

  @Override
  long trait() {
    return steps.runner.signature();
  }

  @Override
  Span memoryRead() {
    return steps.runner.input();
  }

  @Override
  Span memoryWritten() {
    return steps.runner.output();
  }

  @Override
  protected void begin() {
    steps.failure = null;
    steps.mismatch = null;
    if (errand != null) {
      errand.begin();
    } else {
      steps.runner.rewind();
      context.local.engine.routines().start(steps);
    }
  }

  @Override
  protected <S> S outcome(StatusFactory<S> statuses) {
    try {
      PointToPoint.check(context.local.errors, operation);
      if (errand != null) {
        errand.outcome(NOTHING);
      }
      MpiException failure = steps.explained();
      if (failure != null) {

        throw context.local.errors.of(failure.errorClass(), SUBJECT + failure.getMessage());
      }
    } catch (RuntimeException failure) {
      if (failure instanceof MpiException error && Checks.comesFromOutside(error)) {
        context.local.checks().onCutShort();
      }
      context.local.checks().journal.markTroubled(context.key());
      throw failure;
    }
    Mismatch doubt = steps.runner.doubt();
    if (doubt != null) {
      doubt.warn(context, steps.runner.request(context));
    }
    return withoutEnvelope(0, statuses);
  }

  private static final class Steps extends Routine implements Undertaking {
    private final Context context;
    private final ScheduleRunner runner;
    private final Errors errors;

    // At most one of them ends a run.
    private @Nullable MpiException failure;
    private @Nullable Mismatch mismatch;

    Steps(Context context, ScheduleRunner runner) {
      this.context = context;
      this.runner = runner;
      this.errors = context.local.errors.deferring();
    }

    @Override
    public Context context() {
      return context;
    }

    @Override
    public long signature() {
      return runner.signature();
    }

    @Override
    protected Turn resume(Port port) {
      if (failure == null && mismatch == null) {
        try {
          return runner.advance(
              context, errors, port, context.local.reducerOfRoutines, /* waits= */ false);
        } catch (MpiException thrown) {
          failure = thrown;
        } catch (Mismatch.Found found) {
          mismatch = found.mismatch;
        }
        runner.cancelRound(port);
      }
      return runner.endRound() ? Turn.FINISHED : Turn.WAITING;
    }

    /** In place of turns, on a thread that may wait. It returns the bytes for a status. */
    long runAll(Reducer reducer) {
      try {
        runner.run(context, errors, reducer);
      } catch (Mismatch.Found found) {
        mismatch = found.mismatch;
      }
      return 0;
    }

    /** The error of a run that is over. The other rank is asked once, so that it stays the same. */
    @Nullable MpiException explained() {
      Mismatch found = mismatch;
      if (found != null && failure == null) {
        failure =
            errors.of(
                found.problem().errorClass,
                found.explain(context, runner.request(context), /* isError= */ true));
      }
      return failure;
    }
  }
}
