package dev.weft.mpi.core;

import dev.weft.fabric.engine.Port;
import dev.weft.fabric.engine.Routine;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.type.TypeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A request for work that may wait or run the user's code, and so has a thread to itself. */
public final class Errand extends Transfer {
  private final ToLongFunction<Errors> work;
  private final Completion completion;
  private long bytes;
  private @Nullable Throwable failure;

  private Errand(
      Context context, TypeMap type, ToLongFunction<Errors> work, Completion completion) {
    super(context, completion.operation(), type);
    this.work = work;
    this.completion = completion;
  }

  /**
   * A request that is not yet started.
   *
   * @param work makes its errors with what it is given, and returns the bytes for the status.
   *     Closing the session waits for it.
   */
  public static Transfer of(Context context, TypeMap type, ToLongFunction<Errors> work) {
    return new Errand(context, type, work, new Completion(context));
  }

  @Override
  protected void begin() {
    failure = null;
    completion.isOver = false;
    context.local.engine.routines().start(completion);
    if (!operation.isDone()) {
      try {
        context.local.startTask("weft-request", this::work);
      } catch (RuntimeException | Error noThread) {
        failure = noThread;
        complete();
      }
    }
  }

  private void work() {
    try {
      bytes = work.applyAsLong(context.local.errors.deferring());
    } catch (RuntimeException | Error thrown) {
      failure = thrown;
    } finally {
      complete();
    }
  }

  private void complete() {
    completion.isOver = true;
    context.local.engine.routines().wake(completion);
  }

  @Override
  protected <S> S outcome(StatusFactory<S> statuses) {
    PointToPoint.check(context.local.errors, operation);
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof RuntimeException thrown) {
      throw thrown instanceof MpiException deferred ? context.local.errors.of(deferred) : thrown;
    }
    return withoutEnvelope(bytes, statuses);
  }

  /** Lets the work be awaited among messages. */
  private static final class Completion extends Routine implements Undertaking {
    private final Context context;
    private volatile boolean isOver;

    Completion(Context context) {
      this.context = context;
    }

    @Override
    public Context context() {
      return context;
    }

    @Override
    protected Turn resume(Port port) {
      return isOver ? Turn.FINISHED : Turn.WAITING;
    }
  }
}
