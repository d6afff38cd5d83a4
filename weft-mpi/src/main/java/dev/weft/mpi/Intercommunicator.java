package dev.weft.mpi;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Recovery;
import dev.weft.mpi.dynamic.Connections;
import java.util.Optional;

/**
 * Two groups of ranks, each of which talks to the other. A source, destination or root is a rank of
 * the remote group, and {@link #rank} and {@link #size} are about this process's own.
 *
 * <p>In a collective each group gets what the other gives. Where there is a root, it passes {@link
 * #ROOT}, the rest of its group pass {@link #NO_RANK}, and the other group passes the root's rank.
 * Data that a rank has no use for may be null.
 */
public final class Intercommunicator extends AbstractCommunicator {
  /** As a root: this very process. */
  public static final int ROOT = Context.ROOT;

  Intercommunicator(Context context) {
    super(context);
  }

  /** The number of ranks in the other group. */
  public int remoteSize() {
    return context.remoteSize();
  }

  /** The other group. */
  public Group remoteGroup() {
    return new Group(context.remoteGroup(), context.local().id());
  }

  /** The same groups with messages of their own. Collective. */
  public Intercommunicator dup() {
    return new Intercommunicator(Derivation.dup(context));
  }

  /**
   * {@inheritDoc}
   *
   * @throws MpiException of class {@link ErrorClass#PEER_DIED} if nobody is left in the other group
   */
  @Override
  public Intercommunicator shrink() {
    return new Intercommunicator(Recovery.shrink(context));
  }

  /**
   * The ranks of both groups that pass the same colour, each side ordered by key. It is empty if
   * none in the other group does. Collective.
   *
   * @param color not negative
   */
  public Optional<Intercommunicator> split(int color, int key) {
    Derivation.checkColor(context, color);
    return Optional.ofNullable(Derivation.split(context, color, key)).map(Intercommunicator::new);
  }

  /**
   * Both groups as one. Collective.
   *
   * @param last whether this group's ranks come after the other's. If both groups say the same,
   *     either may.
   */
  public Communicator merge(boolean last) {
    return new Communicator(Derivation.merge(context, last));
  }

  /** Closes this communicator once every rank of both groups has called this too. Collective. */
  public void disconnect() {
    Connections.disconnect(context);
  }

  /** Refuses further communication here. Requests that are under way go on. */
  @Override
  public void close() {
    context.free();
  }
}
