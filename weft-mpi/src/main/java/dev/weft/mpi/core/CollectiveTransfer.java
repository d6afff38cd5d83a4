package dev.weft.mpi.core;

import dev.weft.fabric.engine.Port;
import dev.weft.fabric.engine.Routine;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.reduce.Combiner;
import dev.weft.mpi.reduce.UserOperator;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import org.jspecify.annotations.Nullable;

/** A collective that outlives its call. Whichever thread makes progress takes it further. */
final class CollectiveTransfer extends Transfer {
  private final Steps steps;

  private CollectiveTransfer(Context context, Steps steps) {
    super(context, steps.operation(), TypeMap.of(Element.BYTE));
    this.steps = steps;
  }

  /**
   * The user's code may not run under the engine's lock, so a function gets a thread of its own.
   */
  static Transfer of(Context context, Call call, @Nullable Combiner combiner) {
    if (combiner instanceof UserOperator) {
      return Errand.of(
          context,
          TypeMap.of(Element.BYTE),
          errors -> {
            call.runner().run(context, errors, call.reducer);
            return 0;
          });
    }
    return new CollectiveTransfer(context, new Steps(context, call.runner()));
  }

  @Override
  protected boolean buffersAreAlive() {
    return steps.runner.buffersAreAlive();
  }

  @Override
  protected void begin() {
    steps.failure = null;
    steps.runner.rewind();
    context.local.engine.routines().start(steps);
  }

  @Override
  protected <S> S outcome(StatusFactory<S> statuses) {
    PointToPoint.check(context.local.errors, operation);
    if (steps.failure != null) {
      throw context.local.errors.of(
          steps.failure.errorClass(), "finds that its collective " + steps.failure.getMessage());
    }
    return withoutEnvelope(0, statuses);
  }

  private static final class Steps extends Routine implements Undertaking {
    private final Context context;
    private final ScheduleRunner runner;
    private final Errors errors;
    private @Nullable MpiException failure;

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
      if (failure == null) {
        try {
          return runner.advance(
              context, errors, port, context.local.reducerOfRoutines, /* waits= */ false);
        } catch (MpiException thrown) {
          failure = thrown;
          runner.cancelRound(port);
        }
      }
      return runner.endRound() ? Turn.FINISHED : Turn.WAITING;
    }
  }
}
