package mpi;

import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Face;
import java.util.Objects;

/** A failed MPI call. It is unchecked, which programs that declare or catch it accept as well. */
@Face
public final class MPIException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int errorClass;

  /** An error with this message. */
  public MPIException(String message) {
    this(MPI.ERR_OTHER, message);
  }

  /** An error with this cause. */
  public MPIException(Throwable cause) {
    super(cause);
    errorClass = MPI.ERR_OTHER;
  }

  MPIException(MpiException error) {
    this(classOf(error), Objects.requireNonNull(error.getMessage()));
  }

  MPIException(int errorClass, String message) {
    super(message);
    this.errorClass = errorClass;
  }

  /** One of the {@code MPI.ERR_} constants. */
  public int getErrorClass() {
    return errorClass;
  }

  /** The same as the class. The message holds the detail. */
  public int getErrorCode() {
    return errorClass;
  }

  private static int classOf(MpiException error) {
    return switch (error.errorClass()) {
      case BUFFER -> MPI.ERR_BUFFER;
      case COUNT -> MPI.ERR_COUNT;
      case TYPE, OBJECT -> MPI.ERR_TYPE;
      case TAG -> MPI.ERR_TAG;
      case RANK -> MPI.ERR_RANK;
      case ROOT -> MPI.ERR_ROOT;
      case OP -> MPI.ERR_OP;
      case COMMUNICATOR -> MPI.ERR_COMM;
      case REQUEST -> MPI.ERR_REQUEST;
      case GROUP -> MPI.ERR_GROUP;
      case TOPOLOGY -> MPI.ERR_TOPOLOGY;
      case DIMENSIONS -> MPI.ERR_DIMS;
      case WINDOW -> MPI.ERR_WIN;
      case EPOCH -> MPI.ERR_RMA_SYNC;
      case RANGE -> MPI.ERR_DISP;
      case FILE -> MPI.ERR_FILE;
      case NO_SUCH_FILE -> MPI.ERR_NO_SUCH_FILE;
      case FILE_EXISTS -> MPI.ERR_FILE_EXISTS;
      case BAD_FILE -> MPI.ERR_BAD_FILE;
      case ACCESS -> MPI.ERR_ACCESS;
      case ACCESS_MODE -> MPI.ERR_AMODE;
      case READ_ONLY -> MPI.ERR_READ_ONLY;
      case NO_SPACE -> MPI.ERR_NO_SPACE;
      case QUOTA -> MPI.ERR_QUOTA;
      case IO -> MPI.ERR_IO;
      case UNSUPPORTED -> MPI.ERR_UNSUPPORTED_OPERATION;
      case REPRESENTATION -> MPI.ERR_UNSUPPORTED_DATAREP;
      case SPAWN -> MPI.ERR_SPAWN;
      case PORT -> MPI.ERR_PORT;
      case NAME -> MPI.ERR_NAME;
      case SERVICE -> MPI.ERR_SERVICE;
      case ARGUMENT -> MPI.ERR_ARG;
      case TRUNCATED -> MPI.ERR_TRUNCATE;
      case MISMATCH -> MPI.ERR_NOT_SAME;
      case MEMORY -> MPI.ERR_NO_MEM;
      case PEER_DIED -> MPI.ERR_PROC_FAILED;
      case REVOKED -> MPI.ERR_REVOKED;
      case PEER, SESSION -> MPI.ERR_OTHER;
    };
  }
}
