package mpi;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.error.Face;

/** A communicator between two groups. A source or a destination is a rank of the other group. */
@Face
public class Intercomm extends Comm {
  Intercomm(Context context) {
    super(context);
  }

  @Override
  Comm around(Context copy) {
    return new Intercomm(copy);
  }

  /** How many ranks the other group has. */
  public int Remote_size() throws MPIException {
    return context().remoteSize();
  }

  /** The other group. */
  public Group Remote_group() throws MPIException {
    return new Group(context().remoteGroup());
  }

  /** Both groups in one, with the one that says {@code high} last. All ranks of both call it. */
  public Intracomm Merge(boolean high) throws MPIException {
    return new Intracomm(MpjJob.guard(() -> Derivation.merge(context(), high)));
  }
}
