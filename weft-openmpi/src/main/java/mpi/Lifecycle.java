package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.core.Manner;
import dev.weft.mpi.diagnosis.Watchdog;
import dev.weft.mpi.dynamic.Spawning;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.error.Face;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The dialect's mutable statics: the job, from Init to Finalize. */
@Face
final class Lifecycle {
  private static volatile @Nullable LocalRank local;
  private static volatile int threadLevel;
  private static byte @Nullable [] attached;
  private static volatile @Nullable Intercomm parent;

  private Lifecycle() {}

  static synchronized void start(int level, boolean promisesOneThread) {
    if (local != null) {
      throw refusal("has been called already, and may be called only once");
    }
    if (level < MPI.THREAD_SINGLE || level > MPI.THREAD_MULTIPLE) {
      throw new MPIException(
          errors()
              .of(ErrorClass.ARGUMENT, "needs a thread level from 0 to 3, but was given " + level));
    }
    try {
      LocalRank joined = LocalRank.join(Manner.LENIENT);
      Watchdog.start(joined, promisesOneThread);
      MPI.COMM_WORLD.attach(joined.world());
      MPI.COMM_SELF.attach(joined.self());
      parent = new Intercomm(Spawning.joinParents(joined), MPI.ERRORS_ARE_FATAL);
      threadLevel = level;
      local = joined;
    } catch (MpiException failure) {
      throw new MPIException(failure);
    }
  }

  /**
   * The barrier lets a program get away with sends that it never waited for, as Open MPI's does.
   */
  static void finish() {
    LocalRank rank = running();
    try {
      rank.checks().finishTogether();
    } catch (MpiException failure) {
      throw MPI.COMM_WORLD.handle(failure);
    } finally {
      rank.close();
    }
  }

  static boolean hasStarted() {
    return local != null;
  }

  static boolean hasFinished() {
    LocalRank rank = local;
    return rank != null && rank.isClosed();
  }

  /** This rank, if the call comes between Init and Finalize. Otherwise no handler is asked. */
  static LocalRank running() {
    LocalRank rank = local;
    if (rank == null || rank.isClosed()) {
      throw refusal(rank == null ? "comes before MPI.Init" : "comes after MPI.Finalize");
    }
    return rank;
  }

  static Errors errors() {
    LocalRank rank = local;
    return rank == null ? Errors.outsideSession() : rank.errors();
  }

  /** Raises an error that belongs to no communicator, and so goes to the world's handler. */
  static MPIException raise(ErrorClass errorClass, String predicate) {
    return MPI.COMM_WORLD.handle(errors().of(errorClass, predicate));
  }

  static Intercomm parent() {
    running();
    return Objects.requireNonNull(parent);
  }

  static int threadLevel() {
    running();
    return threadLevel;
  }

  static long nanoTime() {
    LocalRank rank = local;
    // In a simulation the first is the program's clock, which moves faster than the library's.
    return rank == null || rank.isSimulated() ? System.nanoTime() : rank.nanoTime();
  }

  static synchronized void attach(byte @Nullable [] buffer) {
    running();
    Handler.ofWorld().required(buffer, ErrorClass.BUFFER, "a buffer");
    if (attached != null) {
      throw raise(
          ErrorClass.BUFFER,
          "finds a buffer of " + attached.length + " bytes attached already: detach it first");
    }
    attached = buffer;
  }

  static synchronized byte @Nullable [] detach() {
    running();
    byte[] buffer = attached;
    attached = null;
    return buffer;
  }

  private static MPIException refusal(String predicate) {
    return new MPIException(errors().of(ErrorClass.SESSION, predicate));
  }
}
