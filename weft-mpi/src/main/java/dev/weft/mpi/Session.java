package dev.weft.mpi;

import dev.weft.mpi.core.LocalRank;

/**
 * This process's part in a job. Under {@code weft run} a process opens one session in its life.
 * Under plain {@code java} a session is a job of one rank.
 *
 * {@snippet :
 * try (Session session = Session.open()) {
 *   Communicator world = session.world();
 *   IO.println("I am " + world.rank() + " of " + world.size());
 * }
 * }
 */
public final class Session implements AutoCloseable {
  private final LocalRank local;
  private final Communicator world;
  private final Communicator self;

  private Session(LocalRank local) {
    this.local = local;
    this.world = new Communicator(local.world());
    this.self = new Communicator(local.self());
  }

  /** Joins the job, and returns once every rank has. */
  public static Session open() {
    return new Session(LocalRank.join(/* checksTypes= */ true));
  }

  /** Every rank of the job. */
  public Communicator world() {
    return world;
  }

  /** This rank alone. */
  public Communicator self() {
    return self;
  }

  /** Ends every rank of the job at once, with this exit status. It does not return. */
  public void abort(int status, String reason) {
    local.abort(status, "aborted the job: " + reason);
  }

  /**
   * Leaves the job. This does not wait for the other ranks to leave, so an exception on its way out
   * of a try-with-resources block is not held up by them. Closing again does nothing.
   *
   * <p>Sends that were complete still arrive. Operations that are under way, on any thread, are
   * finished if they have matched and otherwise fail, so that no buffer is in use afterwards. So
   * this does wait for a receiver that has no room for a buffered message, until it receives it or closes.
   */
  @Override
  public void close() {
    local.close();
  }
}
