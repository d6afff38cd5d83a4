package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Attributes;
import dev.weft.mpi.core.Bridge;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Groups;
import dev.weft.mpi.core.Recovery;
import dev.weft.mpi.core.Topology;
import dev.weft.mpi.dynamic.Connections;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.topology.Cartesian;
import dev.weft.mpi.topology.DistributedGraph;
import dev.weft.mpi.topology.WholeGraph;
import dev.weft.mpi.type.Element;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A communicator. A buffer is a primitive array, an NIO buffer or a {@code MemorySegment}. Data
 * starts at its index 0: position, limit and byte order are ignored and left alone.
 *
 * <p>Open MPI's non-blocking calls take only a {@code Buffer}. Those signatures stay, for the class
 * files that were compiled against them, each beside one that takes any memory.
 */
@Face
public class Comm extends CommRequests implements Freeable, Cloneable {
  /** Asks {@code splitType} for the ranks that are on one host. */
  public static final int TYPE_SHARED = 0;

  private volatile @Nullable String name;
  private volatile Map<String, String> hints = Map.of();
  private volatile @Nullable Request birth;

  Comm(@Nullable Context context, Errhandler errhandler) {
    super(context, errhandler);
  }

  /** Ends every rank of the job, with this exit status. */
  public final void abort(int errorcode) throws MPIException {
    context().local().abort(errorcode, "called abort(" + errorcode + ")");
  }

  @Override
  public Comm clone() {
    return dup();
  }

  /** The same ranks, with messages of their own. Collective. */
  public Comm dup() throws MPIException {
    return duplicate(Comm::new);
  }

  /** As {@link #dup}, with these hints. */
  public Comm dupWithInfo(@Nullable Info info) throws MPIException {
    return duplicate(Comm::new, Info.hints(info));
  }

  /** A duplicate that may be used once its {@link #getRequest} is complete. */
  public Comm iDup() throws MPIException {
    return startDuplicate(Comm::new);
  }

  /** The request of the {@link #iDup} that made this communicator, or null. */
  public final @Nullable Request getRequest() {
    return birth;
  }

  /** Makes this communicator null. Operations that are under way go on. */
  @Override
  public final void free() throws MPIException {
    if (context().isPredefined()) {
      throw handler.raise(
          MPI.ERR_COMM, "cannot free " + context().name() + ", which lives until MPI.Finalize");
    }
    attach(null);
  }

  /** Like {@link #free}, but waits until every rank, of both groups, has called it. */
  public final void disconnect() throws MPIException {
    Context context = context();
    try {
      Connections.disconnect(context);
    } catch (MpiException failure) {
      throw handle(failure);
    } finally {
      if (!context.isPredefined()) {
        attach(null);
      }
    }
  }

  /**
   * Makes this communicator's operations fail with {@code MPI.ERR_REVOKED} at every member, now and
   * later. It is not collective, and needs a job that was started with {@code --survive}.
   */
  public final void revoke() throws MPIException {
    try {
      Recovery.revoke(context());
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  /** Whether this rank has heard that the communicator is revoked. */
  public final boolean isRevoked() throws MPIException {
    return handler.guard(() -> Recovery.isRevoked(context()));
  }

  /** The members that this rank knows to be dead. */
  public final Group getFailed() throws MPIException {
    return new Group(handler.guard(() -> Recovery.failed(context())));
  }

  /**
   * Returns {@link #getFailed}, and has those deaths no longer fail {@link #agree}, nor receives
   * and probes from {@code MPI.ANY_SOURCE}.
   */
  public final Group ackFailed() throws MPIException {
    return new Group(handler.guard(() -> Recovery.acknowledge(context())));
  }

  /**
   * The bits that every member that lives has set. It ends in the same way at every rank: with
   * {@code MPI.ERR_PROC_FAILED} if a member is missing whose death not all have acknowledged.
   */
  public final int agree(int flag) throws MPIException {
    return handler.guard(() -> Recovery.agree(context(), flag));
  }

  /** A new communicator of the members that live, the same at each of them. */
  public Comm shrink() throws MPIException {
    return derive(Comm::new, Recovery::shrink);
  }

  /** The members, which for an intercommunicator are those of this rank's side. */
  public final Group getGroup() throws MPIException {
    return new Group(context().group());
  }

  /** Whether this is an intercommunicator. */
  public final boolean isInter() throws MPIException {
    return context().isInter();
  }

  /** {@code MPI.CART}, {@code MPI.GRAPH}, {@code MPI.DIST_GRAPH} or {@code MPI.UNDEFINED}. */
  public final int getTopology() throws MPIException {
    return switch (context().topology()) {
      case Cartesian _ -> MPI.CART;
      case WholeGraph _ -> MPI.GRAPH;
      case DistributedGraph _ -> MPI.DIST_GRAPH;
      case null, default -> MPI.UNDEFINED;
    };
  }

  /** {@code MPI.IDENT}, {@code MPI.CONGRUENT}, {@code MPI.SIMILAR} or {@code MPI.UNEQUAL}. */
  public static int compare(Comm comm1, Comm comm2) throws MPIException {
    return Group.constantOf(Groups.compare(required(comm1).context(), required(comm2).context()));
  }

  /**
   * Joins the ranks of a communicator to another's. It is called on one that has both leaders, and
   * that matters at the leaders only.
   */
  public final Intercomm createIntercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
      throws MPIException {
    Context peers = isNull() ? null : context();
    return required(localComm)
        .derive(
            Intercomm::new, group -> Bridge.through(group, localLeader, peers, remoteLeader, tag));
  }

  /** Errors and reports use the name too. */
  public final void setName(String name) throws MPIException {
    String kept = handler.name(name);
    context().rename(kept);
    this.name = kept;
  }

  /** The name that {@link #setName} gave, or else the default one. */
  @SuppressWarnings("ReferenceEquality")
  public final String getName() throws MPIException {
    String unnamed =
        !context().isPredefined()
            ? ""
            : this == MPI.COMM_WORLD ? "MPI_COMM_WORLD" : "MPI_COMM_SELF";
    return Objects.requireNonNullElse(name, unnamed);
  }

  /** Adds hints. They are kept for {@link #getInfo}, and none changes what Weft does. */
  public final void setInfo(Info info) throws MPIException {
    context();
    hints = Info.merged(hints, info);
  }

  /** A copy of the hints. */
  public final Info getInfo() throws MPIException {
    context();
    return new Info(hints);
  }

  /** A new key for attributes. */
  public static int createKeyval() throws MPIException {
    return Keyvals.OF_COMMUNICATORS.create();
  }

  /** Gives up a key for attributes. */
  public static void freeKeyval(int keyval) throws MPIException {
    Keyvals.OF_COMMUNICATORS.free(keyval);
  }

  /** Keeps this very object under a key. */
  public final void setAttr(int keyval, @Nullable Object value) throws MPIException {
    Keyvals.OF_COMMUNICATORS.set(context().attributes(), keyval, value, handler);
  }

  /** Null if there is no value. That of a predefined key is an {@code Integer}. */
  public final @Nullable Object getAttr(int keyval) throws MPIException {
    Attributes attributes = context().attributes();
    Integer predefined = Environment.attribute(keyval);
    return predefined != null
        ? predefined
        : Keyvals.OF_COMMUNICATORS.get(attributes, keyval, handler);
  }

  /** Removes the attribute that has this key. */
  public final void deleteAttr(int keyval) throws MPIException {
    setAttr(keyval, null);
  }

  /**
   * Copies elements side by side to a position in an array, and returns the position after them.
   */
  public final int pack(
      @Nullable Object inbuf, int incount, Datatype type, byte[] outbuf, int position)
      throws MPIException {
    try (Call call = begin()) {
      Datatype.bind(call.input(), inbuf, incount, type);
      call.output().bind(outbuf, position, bytesFrom(outbuf, position), Datatype.map(MPI.PACKED));
      return position + (int) call.copy();
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  /** The reverse of {@link #pack}. */
  public final int unpack(
      byte[] inbuf, int position, @Nullable Object outbuf, int outcount, Datatype type)
      throws MPIException {
    try (Call call = begin()) {
      Datatype.bind(call.output(), outbuf, outcount, type);
      long length = call.output().length();
      if (length > bytesFrom(inbuf, position)) {
        throw handler.raise(
            MPI.ERR_TRUNCATE,
            "needs "
                + Element.BYTE.count(length)
                + " from position "
                + position
                + ", but the array holds "
                + inbuf.length);
      }
      call.input().bind(inbuf, position, length, Datatype.map(MPI.PACKED));
      return position + (int) call.copy();
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  /** How many bytes {@link #pack} writes. */
  public final int packSize(int incount, Datatype type) throws MPIException {
    context();
    long size = handler.guard(() -> Datatype.map(type)).size();
    if (incount < 0 || (size > 0 && incount > Integer.MAX_VALUE / size)) {
      throw handler.raise(
          MPI.ERR_COUNT,
          "needs a count from 0 to "
              + Integer.MAX_VALUE / Math.max(1, size)
              + ", but was given "
              + incount);
    }
    return (int) (incount * size);
  }

  /** Sets each element of the second buffer to {@code in op inOut}. */
  public static void reduceLocal(
      @Nullable Object inBuf, @Nullable Object inOutBuf, int count, Datatype type, Op op)
      throws MPIException {
    try (Call call = MPI.COMM_SELF.begin()) {
      Datatype.bind(call.input(), inBuf, count, type);
      Datatype.bind(call.output(), inOutBuf, count, type);
      call.reduce(Op.combiner(op, type));
    } catch (MpiException failure) {
      throw Handler.ofWorld().handle(failure);
    }
  }

  /** An argument that is not Java's null. */
  static Comm required(@Nullable Comm comm) {
    return Handler.ofWorld().required(comm, ErrorClass.COMMUNICATOR, "a communicator");
  }

  /** A constructor of a communicator. */
  interface Maker<C extends Comm> {
    C make(@Nullable Context context, Errhandler errhandler);
  }

  /** A communicator that is made out of this one, and has its error handler. */
  final <C extends Comm> C derive(Maker<C> maker, Function<Context, @Nullable Context> how) {
    try {
      return maker.make(how.apply(context()), handler.get());
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  final <C extends Comm> C duplicate(Maker<C> maker) {
    return duplicate(maker, hints);
  }

  final <C extends Comm> C duplicate(Maker<C> maker, Map<String, String> hints) {
    C copy = derive(maker, Derivation::dup);
    ((Comm) copy).hints = hints;
    return copy;
  }

  final <C extends Comm> C startDuplicate(Maker<C> maker) {
    Derivation.Pending pending = handler.guard(() -> Derivation.startDup(context()));
    C copy = maker.make(pending.context(), handler.get());
    ((Comm) copy).hints = hints;
    ((Comm) copy).birth = new Request(handler, pending.request());
    return copy;
  }

  final <T extends Topology> T topology(Class<T> kind, String what) {
    Topology topology = context().topology();
    if (!kind.isInstance(topology)) {
      throw handler.raise(
          MPI.ERR_TOPOLOGY, "needs " + what + ", but '" + context().name() + "' is not one");
    }
    return kind.cast(Objects.requireNonNull(topology));
  }

  private int bytesFrom(byte @Nullable [] packed, int position) {
    int length = handler.required(packed, ErrorClass.BUFFER, "an array of packed bytes").length;
    if (position < 0 || position > length) {
      throw handler.raise(
          MPI.ERR_ARG, "needs a position from 0 to " + length + ", but was given " + position);
    }
    return length - position;
  }
}
