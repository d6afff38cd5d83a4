package mpi;

import dev.weft.mpi.error.Face;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;

/** What a receive or a probe has found. */
@Face
public class Status {
  /** The rank that sent the message. */
  public int source;

  /** The tag of the message. */
  public int tag;

  /** Which request this is of, after a call that picks among several. Otherwise undefined. */
  public int index = MpjCodes.UNDEFINED;

  /** How many whole items of the receive's datatype there are; after a probe, elements. */
  public int count;

  /** How many elements of the base type there are. */
  public int numEls;

  private final Element base;
  private final boolean isCancelled;

  /** A status of no message, for a variable to start with. */
  public Status() {
    base = Element.BYTE;
    isCancelled = false;
  }

  Status(int source, int tag, long bytes, TypeMap type, boolean isCancelled) {
    this.source = MpjCodes.rankOf(source);
    this.tag = MpjCodes.tagOf(tag);
    this.isCancelled = isCancelled;
    base = type.element();
    count = numEls = (int) Math.min(Integer.MAX_VALUE, bytes / base.bytes());
  }

  static Status empty() {
    Status status = new Status();
    status.source = status.tag = MpjCodes.ANY;
    return status;
  }

  boolean isOfObjects() {
    return base == Element.OBJECT;
  }

  /** For objects, whose number cannot be told from their bytes. */
  void holds(int elements) {
    count = numEls = elements;
  }

  Status countedIn(Datatype type) {
    count = numEls / Math.max(1, type.Size());
    return this;
  }

  /** How many items of a datatype there are, or {@link MPI#UNDEFINED} if the last is a part. */
  public int Get_count(Datatype datatype) throws MPIException {
    int elements = Get_elements(datatype);
    int size = datatype.Size();
    return size == 0 ? 0 : elements % size == 0 ? elements / size : MpjCodes.UNDEFINED;
  }

  /** How many elements of a datatype's base type there are: 0 if the message is of another. */
  public int Get_elements(Datatype datatype) throws MPIException {
    return Datatype.checked(datatype).base() == base ? numEls : 0;
  }

  /** Whether {@link Request#Cancel} has withdrawn the operation. */
  public boolean Test_cancelled() throws MPIException {
    return isCancelled;
  }

  /** Has nothing to do: the garbage collector takes a status that is no longer used. */
  public void free() {}
}
