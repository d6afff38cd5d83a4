package mpi;

import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Face;
import org.jspecify.annotations.Nullable;

/** A communicator within one group of ranks. */
@Face
public class Intracomm extends Comm {
  Intracomm(@Nullable Context context, Errhandler errhandler) {
    super(context, errhandler);
  }

  @Override
  public Intracomm clone() {
    return dup();
  }

  @Override
  public Intracomm dup() throws MPIException {
    return new Intracomm(duplicate(), getErrhandler());
  }

  /** A rank whose colour is {@code MPI.UNDEFINED} gets a communicator that is null. */
  public final Intracomm split(int colour, int key) throws MPIException {
    try {
      Context parent = context();
      if (colour != MPI.UNDEFINED) {
        Derivation.checkColor(parent, colour);
      }
      int color = colour == MPI.UNDEFINED ? Derivation.NO_COLOR : colour;
      return new Intracomm(Derivation.split(parent, color, key), getErrhandler());
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }
}
