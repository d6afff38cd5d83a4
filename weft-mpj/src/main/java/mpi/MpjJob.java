package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.core.Manner;
import dev.weft.mpi.core.Members;
import dev.weft.mpi.diagnosis.Watchdog;
import dev.weft.mpi.error.CallSite;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.error.Face;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The dialect's mutable statics: the job, from Init to Finalize. Programs put classes of their own
 * into this package, so those that MPJ Express does not have start with "Mpj".
 */
@Face
final class MpjJob {
  static final Intracomm WORLD = new Intracomm(null);
  static final Intracomm SELF = new Intracomm(null);

  private static final AtomicBoolean IS_FINISHING = new AtomicBoolean();
  private static volatile @Nullable LocalRank local;
  private static volatile Errhandler handler = Errhandler.RETURN;

  private MpjJob() {}

  static synchronized void start() {
    if (local != null) {
      throw raise(ErrorClass.SESSION, "has been called already, and may be called only once");
    }
    LocalRank joined = guard(() -> LocalRank.join(Manner.BUFFERING));
    Watchdog.start(joined, /* promisesOneThread= */ false);
    WORLD.attach(joined.world());
    SELF.attach(joined.self());
    local = joined;
    if (!joined.isSimulated()) {
      Runtime.getRuntime().addShutdownHook(new Thread(MpjJob::finishAtEnd, "weft-finalize"));
    }
  }

  /** MPJ Express lets a program end without Finalize. An exit or a signal must not wait. */
  private static void finishAtEnd() {
    if (isRunning() && hasRunOutOfThreads()) {
      finish();
    }
  }

  private static boolean hasRunOutOfThreads() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Stream::of)
        .anyMatch(
            frame ->
                frame.getClassName().equals("java.lang.Shutdown")
                    && frame.getMethodName().equals("shutdown"));
  }

  /** The barrier lets a program get away with sends that it never waited for. */
  static void finish() {
    // A shutdown hook of the program's may come here beside ours.
    if (local != null && IS_FINISHING.getAndSet(true) && hasRunOutOfThreads()) {
      return;
    }
    LocalRank rank = running();
    try {
      rank.checks().finishTogether();
    } catch (MpiException failure) {
      throw handle(failure);
    } finally {
      rank.close();
    }
  }

  static boolean isRunning() {
    LocalRank rank = local;
    return rank != null && !rank.isClosed();
  }

  /** This rank, if the call comes between Init and Finalize. */
  static LocalRank running() {
    LocalRank rank = local;
    if (rank == null || rank.isClosed()) {
      throw raise(
          ErrorClass.SESSION, rank == null ? "comes before MPI.Init" : "comes after MPI.Finalize");
    }
    return rank;
  }

  /** The rank of this process in a group, or {@code UNDEFINED}. */
  static int rankIn(Members group) {
    LocalRank rank = local;
    return group.rankOf((rank == null ? running() : rank).id());
  }

  static Errhandler handler() {
    return handler;
  }

  static void handleWith(Errhandler errhandler) {
    handler = errhandler;
  }

  static Errors errors() {
    LocalRank rank = local;
    return rank == null ? Errors.outsideSession() : rank.errors();
  }

  /** Returns the exception to throw, or ends the job if errors are fatal. */
  static MPIException handle(MpiException failure) {
    MPIException thrown = new MPIException(String.valueOf(failure.getMessage()));
    // By this the main thread knows to let the rank that is to blame speak first.
    boolean isOfPeer =
        failure.errorClass() == ErrorClass.PEER || failure.errorClass() == ErrorClass.PEER_DIED;
    thrown.initCause(isOfPeer ? failure : failure.getCause());
    LocalRank rank = local;
    if (handler.isFatal && rank != null && !rank.isClosed()) {
      rank.abort(1, "failed: " + CallSite.here() + " " + Errors.predicateOf(failure));
    }
    return thrown;
  }

  /**
   * Handles an error of the dialect's own.
   *
   * @param predicate completes a sentence whose subject is the call
   */
  static MPIException raise(ErrorClass errorClass, String predicate) {
    return handle(errors().of(errorClass, predicate));
  }

  /** Handles whatever error the work ends in. Not for hot paths. */
  static <T extends @Nullable Object> T guard(Supplier<T> work) {
    try {
      return work.get();
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  static <T> T required(@Nullable T argument, String what) {
    if (argument == null) {
      throw handle(errors().isNull(ErrorClass.ARGUMENT, what));
    }
    return argument;
  }

  /** An array that has at least so many entries. */
  static int[] required(int @Nullable [] array, int length, String what) {
    int[] given = required(array, what);
    if (given.length < length) {
      throw raise(
          ErrorClass.ARGUMENT, "needs " + length + " " + what + ", but was given " + given.length);
    }
    return given;
  }
}
