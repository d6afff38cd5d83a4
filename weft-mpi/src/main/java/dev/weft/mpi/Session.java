package dev.weft.mpi;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.core.Manner;
import dev.weft.mpi.diagnosis.Watchdog;
import dev.weft.mpi.dynamic.Names;
import dev.weft.mpi.dynamic.OpenPort;
import dev.weft.mpi.dynamic.Spawning;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
  private final @Nullable Intercommunicator parent;

  private Session(LocalRank local) {
    this.local = local;
    Watchdog.start(local, /* promisesOneThread= */ false);
    this.world = new Communicator(local.world());
    this.self = new Communicator(local.self());
    Context parents = Spawning.joinParents(local);
    this.parent = parents == null ? null : new Intercommunicator(parents);
  }

  /** Joins the job, and returns once every rank has. */
  public static Session open() {
    return new Session(LocalRank.join(Manner.EXACT));
  }

  /** Every rank of the job. */
  public Communicator world() {
    return world;
  }

  /** This rank alone. */
  public Communicator self() {
    return self;
  }

  /**
   * In a job that was {@linkplain Communicator#spawn spawned}: the way to the ranks that did so.
   */
  public Optional<Intercommunicator> parent() {
    return Optional.ofNullable(parent);
  }

  /** Which of its job's programs this rank runs, counted from 0. */
  public int programIndex() {
    return local.bootstrap().place().lineage().programOf(world.rank());
  }

  /** Opens a port, which closes with the session at the latest. It needs a launcher. */
  public Port openPort() {
    return new Port(new OpenPort(local));
  }

  /**
   * Lets every job of this launcher {@linkplain #lookUp look up} a port, until the name is
   * withdrawn. Jobs that another {@code weft run} started do not see it.
   *
   * @throws MpiException of class {@link ErrorClass#SERVICE} if the name is taken
   */
  public void publish(String name, String portName) {
    Names.publish(local, name, portName);
  }

  /** The name of the port that is published under this name, if one is just now. */
  public Optional<String> lookUp(String name) {
    return Names.lookUp(local, name);
  }

  /**
   * Withdraws a name, whichever rank published it.
   *
   * @throws MpiException of class {@link ErrorClass#SERVICE} unless it stands for this port
   */
  public void unpublish(String name, String portName) {
    Names.unpublish(local, name, portName);
  }

  /** Ends every rank of this launcher at once, with this exit status. It does not return. */
  public void abort(int status, String reason) {
    local.abort(status, "aborted the job: " + reason);
  }

  /**
   * Leaves the job. This does not wait for the other ranks to leave, so an exception on its way out
   * of a try-with-resources block is not held up by them. Closing again does nothing.
   *
   * <p>Sends that were complete still arrive. Operations that are under way, on any thread, are
   * finished if they have matched and otherwise fail, so that no buffer is in use afterwards. So
   * this does wait for a receiver that has no room for a buffered message, until it receives it or
   * closes.
   */
  @Override
  public void close() {
    local.close();
  }
}
