package mpi;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Recovery;
import dev.weft.mpi.error.Face;
import org.jspecify.annotations.Nullable;

/** Two groups of ranks, each of which talks to the other. */
@Face
public final class Intercomm extends Comm {
  Intercomm(@Nullable Context context, Errhandler errhandler) {
    super(context, errhandler);
  }

  @Override
  public Intercomm clone() {
    return dup();
  }

  @Override
  public Intercomm dup() throws MPIException {
    return duplicate(Intercomm::new);
  }

  @Override
  public Intercomm shrink() throws MPIException {
    return derive(Intercomm::new, Recovery::shrink);
  }

  @Override
  public Intercomm dupWithInfo(@Nullable Info info) throws MPIException {
    return duplicate(Intercomm::new, Info.hints(info));
  }

  @Override
  public Intercomm iDup() throws MPIException {
    return startDuplicate(Intercomm::new);
  }

  /** The way to the ranks that spawned this job. It is null if none did, or once it is freed. */
  public static Intercomm getParent() throws MPIException {
    return Lifecycle.parent();
  }

  /** The number of ranks on the other side. */
  public int getRemoteSize() throws MPIException {
    return context().remoteSize();
  }

  /** The ranks on the other side. */
  public Group getRemoteGroup() throws MPIException {
    return new Group(context().remoteGroup());
  }

  /** Both groups in one. The one that says {@code high} comes last. */
  public Intracomm merge(boolean high) throws MPIException {
    return derive(Intracomm::new, parent -> Derivation.merge(parent, high));
  }
}
