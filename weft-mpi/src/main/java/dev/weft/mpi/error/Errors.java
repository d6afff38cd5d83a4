package dev.weft.mpi.error;

import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.transport.PeerId;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.boot.JobVariables;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Builds exceptions that read "rank 2: bcast at Solver.java:88 needs ...". The call and the line
 * are read off the stack, so hot paths carry no names, and each dialect's errors use its own.
 */
public final class Errors {
  /** Null if errors are deferred. */
  private final @Nullable String prefix;

  /** What to call a peer, such as "rank 1 of job 2 on bee". */
  private final LongFunction<String> names;

  /** Whether a failure is of a peer that has died, which a transport cannot always tell. */
  private final Predicate<Failure> isDeath;

  private volatile String latest = "";

  /** For the rank of this name. */
  public static Errors ofRank(String self, LongFunction<String> names, Predicate<Failure> isDeath) {
    return new Errors(self + ": ", names, isDeath);
  }

  private Errors(@Nullable String prefix, LongFunction<String> names) {
    this(prefix, names, _ -> false);
  }

  private Errors(@Nullable String prefix, LongFunction<String> names, Predicate<Failure> isDeath) {
    this.isDeath = isDeath;
    this.prefix = prefix;
    this.names = names;
  }

  /** For calls that belong to no session. The rank is named if a launcher has said what it is. */
  public static Errors outsideSession() {
    String rank = System.getenv(JobVariables.RANK);
    String job =
        System.getenv(JobVariables.PARENT) == null
            ? ""
            : " of job " + System.getenv(JobVariables.NUMBER);
    return new Errors(rank == null ? "" : "rank " + rank + job + ": ", Errors::rankOnly);
  }

  private static String rankOnly(long peer) {
    return "rank " + PeerId.index(peer);
  }

  /**
   * For work whose call is not on the stack. Its errors lack their subject until {@link
   * #of(MpiException)} supplies the call that reports them.
   */
  public Errors deferring() {
    return new Errors(null, names, isDeath);
  }

  /** As {@link #deferring}, where no session is at hand to say which job a peer is of. */
  public static Errors deferred() {
    return new Errors(null, Errors::rankOnly);
  }

  /**
   * An error in the current call.
   *
   * @param predicate completes a sentence whose subject is the call
   */
  public MpiException of(ErrorClass errorClass, String predicate) {
    if (prefix == null) {
      return new MpiException(errorClass, predicate);
    }
    String message = CallSite.here() + " " + predicate;
    latest = message;
    return new MpiException(errorClass, prefix + message);
  }

  /** The last error that a call has thrown, without the rank, or nothing. */
  public String latest() {
    return latest;
  }

  /** Puts back what {@link #latest} was before an error that the program never saw. */
  public void restore(String earlier) {
    latest = earlier;
  }

  /** An error that was deferred, as one of the current call. */
  public MpiException of(MpiException deferred) {
    return of(deferred.errorClass(), predicateOf(deferred));
  }

  /** What an error says, without the rank and the call if it names them. */
  public static String predicateOf(MpiException error) {
    return String.valueOf(error.getMessage())
        .replaceFirst("^rank \\d+( of job \\d+)?: (new )?[\\w.]+( at \\S+:-?\\d+| in \\S+)? ", "");
  }

  /** The error for an argument that is null. */
  public MpiException isNull(ErrorClass errorClass, String what) {
    return of(errorClass, "needs " + what + ", but was given null");
  }

  public MpiException of(Failure failure) {
    String peer = names.apply(failure.peer());
    return switch (isDeath.test(failure) ? Failure.Kind.PEER_DIED : failure.kind()) {
      case CLOSED -> of(ErrorClass.SESSION, "cannot finish, because the session was closed");
      case PEER_CLOSED -> ofClosed(failure.peer(), "");
      case PEER_LEFT ->
          of(ErrorClass.PEER, "cannot finish, because " + peer + " has already left the job");
      case BROKEN ->
          of(ErrorClass.SESSION, "cannot finish, because the session " + failure.detail());
      case PEER_DIED -> {
        String how = failure.detail().isEmpty() ? "" : " (" + failure.detail() + ")";
        yield of(ErrorClass.PEER_DIED, "cannot finish, because " + peer + " has died" + how);
      }
      case REVOKED ->
          of(
              ErrorClass.REVOKED,
              "cannot finish, because " + peer + " has revoked '" + failure.detail() + "'");
      case DENIED -> of(ErrorClass.PEER, "was refused by " + peer + ": " + failure.detail());
      case UNREACHABLE -> of(ErrorClass.PEER, "cannot reach " + peer + ": " + failure.detail());
      case PEER_MISBEHAVED ->
          of(ErrorClass.PEER, "cannot finish, because " + peer + " " + failure.detail());
      case BUFFER_FREED -> bufferFreed();
      case PEER_BUFFER_FREED ->
          of(
              ErrorClass.PEER,
              "lost a message, because " + peer + " closed its buffer's arena while sending");
    };
  }

  /** For a peer that has closed its session. The remark goes at the end, as it is. */
  public MpiException ofClosed(long peer, String remark) {
    return of(
        ErrorClass.PEER,
        "cannot finish, because " + names.apply(peer) + " has closed its session" + remark);
  }

  /** The class of an error that is due to a peer which has gone, in one way or the other. */
  public ErrorClass classOfGoing(long peer) {
    boolean hasDied = isDeath.test(new Failure(Failure.Kind.PEER_CLOSED, peer, ""));
    return hasDied ? ErrorClass.PEER_DIED : ErrorClass.PEER;
  }

  public MpiException bufferFreed() {
    return of(ErrorClass.BUFFER, "cannot finish, because the arena of its buffer was closed");
  }
}
