package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.boot.Recipe;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Recovery;
import dev.weft.mpi.dynamic.Connections;
import dev.weft.mpi.dynamic.Names;
import dev.weft.mpi.dynamic.Spawning;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.topology.Cartesian;
import dev.weft.mpi.topology.DistributedGraph;
import dev.weft.mpi.topology.WholeGraph;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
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
    return duplicate(Intracomm::new);
  }

  @Override
  public Intracomm shrink() throws MPIException {
    return derive(Intracomm::new, Recovery::shrink);
  }

  @Override
  public Intracomm dupWithInfo(@Nullable Info info) throws MPIException {
    return duplicate(Intracomm::new, Info.hints(info));
  }

  @Override
  public Intracomm iDup() throws MPIException {
    return startDuplicate(Intracomm::new);
  }

  /** A rank whose colour is {@code MPI.UNDEFINED} gets a communicator that is null. */
  public final Intracomm split(int colour, int key) throws MPIException {
    return derive(
        Intracomm::new,
        parent -> {
          if (colour != MPI.UNDEFINED) {
            Derivation.checkColor(parent, colour);
          }
          return Derivation.split(
              parent, colour == MPI.UNDEFINED ? Derivation.NO_COLOR : colour, key);
        });
  }

  /** With {@link #TYPE_SHARED}, the ranks of each host. */
  public final Intracomm splitType(int splitType, int key, @Nullable Info info)
      throws MPIException {
    if (splitType != TYPE_SHARED && splitType != MPI.UNDEFINED) {
      throw handler.raise(
          MPI.ERR_ARG, "needs Comm.TYPE_SHARED or MPI.UNDEFINED, but was given " + splitType);
    }
    return derive(
        Intracomm::new, parent -> Derivation.splitByHost(parent, splitType == TYPE_SHARED, key));
  }

  /** A rank that is not in the group gets a communicator that is null. */
  public final Intracomm create(Group group) throws MPIException {
    return derive(Intracomm::new, parent -> Derivation.create(parent, Group.members(group)));
  }

  /** Like {@link #create}, but only the group's members need call it. */
  public final Intracomm createGroup(Group group, int tag) throws MPIException {
    return derive(
        Intracomm::new, parent -> Derivation.createAlone(parent, Group.members(group), tag));
  }

  // Other jobs. Only the root's commands, ports and infos matter.

  /**
   * Starts a job of {@code maxprocs} ranks, all or none. The info's keys are {@code wdir}, {@code
   * env} (lines of NAME=VALUE), {@code path} and {@code host}.
   *
   * @param errcodes gets a code for each new rank, as far as it has room; may be null
   */
  public final Intercomm spawn(
      @Nullable String command,
      String @Nullable [] argv,
      int maxprocs,
      @Nullable Info info,
      int root,
      int @Nullable [] errcodes)
      throws MPIException {
    return spawn(
        root,
        errcodes,
        errors -> List.of(SpawnRequest.recipe(command, argv, maxprocs, info, errors)));
  }

  /** Like {@link #spawn}, for one job of several programs. {@code MPI.APPNUM} tells them apart. */
  public final Intercomm spawnMultiple(
      String @Nullable [] commands,
      String @Nullable [][] argv,
      int @Nullable [] maxprocs,
      Info @Nullable [] info,
      int root,
      int @Nullable [] errcodes)
      throws MPIException {
    return spawn(
        root, errcodes, errors -> SpawnRequest.recipes(commands, argv, maxprocs, info, errors));
  }

  private Intercomm spawn(
      int root, int @Nullable [] errcodes, Function<Errors, List<Recipe>> recipes) {
    int[] codes = errcodes == null ? new int[0] : errcodes;
    try {
      Intercomm children =
          derive(Intercomm::new, parents -> Spawning.spawn(parents, root, recipes));
      Arrays.fill(codes, 0, Math.min(codes.length, children.getRemoteSize()), MPI.SUCCESS);
      return children;
    } catch (MPIException failure) {
      Arrays.fill(codes, MPI.ERR_SPAWN);
      throw failure;
    }
  }

  /** The name holds the port's secret, so pass it on as you would a password. */
  public static String openPort() throws MPIException {
    return Ports.open();
  }

  /** Opens a port, with hints, and returns the name by which clients connect. */
  public static String openPort(@Nullable Info info) throws MPIException {
    return Ports.open();
  }

  /** Fails every accept and connect that waits at the port, or comes later. */
  public static void closePort(String name) throws MPIException {
    Ports.close(name);
  }

  /** The root must be the process that opened the port. */
  public final Intercomm accept(@Nullable String port, int root) throws MPIException {
    return accept(port, null, root);
  }

  /** The info's key {@code timeout} gives the most seconds to wait. */
  public final Intercomm accept(@Nullable String port, @Nullable Info info, int root)
      throws MPIException {
    return derive(
        Intercomm::new,
        group ->
            Connections.accept(
                group,
                root,
                errors -> Ports.named(port, errors),
                errors -> Ports.timeout(info, errors)));
  }

  /** Meets the ranks that accept on a port, which only the root need name. Collective. */
  public final Intercomm connect(@Nullable String port, int root) throws MPIException {
    return connect(port, null, root);
  }

  /** The info's key {@code timeout} gives the most seconds to wait. */
  public final Intercomm connect(@Nullable String port, @Nullable Info info, int root)
      throws MPIException {
    return derive(
        Intercomm::new,
        group -> Connections.connect(group, root, port, errors -> Ports.timeout(info, errors)));
  }

  /** Every job of this launcher can look the name up, and no other. */
  public static void publishName(String service, String port) throws MPIException {
    publishName(service, null, port);
  }

  /** Lets others look a port up by the name of a service, with hints. */
  public static void publishName(String service, @Nullable Info info, String port)
      throws MPIException {
    try {
      Names.publish(Lifecycle.running(), service, port);
    } catch (MpiException failure) {
      throw Handler.ofWorld().handle(failure);
    }
  }

  /** Withdraws a published name. */
  public static void unpublishName(String service, String port) throws MPIException {
    unpublishName(service, null, port);
  }

  /** Withdraws a published name, with hints. */
  public static void unpublishName(String service, @Nullable Info info, String port)
      throws MPIException {
    try {
      Names.unpublish(Lifecycle.running(), service, port);
    } catch (MpiException failure) {
      throw Handler.ofWorld().handle(failure);
    }
  }

  /** The port that is published for a service. */
  public static String lookupName(String service) throws MPIException {
    return lookupName(service, null);
  }

  /** The port that is published for a service, with hints. */
  public static String lookupName(String service, @Nullable Info info) throws MPIException {
    return Handler.ofWorld()
        .guard(() -> Names.lookUp(Lifecycle.running(), service))
        .orElseThrow(
            () ->
                Lifecycle.raise(
                    ErrorClass.NAME,
                    "finds no port that the jobs of this launcher have published as '"
                        + service
                        + "'"));
  }

  // Topologies. No rank is ever renumbered, whatever reorder says.

  /** Arranges the ranks in a grid. {@code reorder} is ignored. Collective. */
  public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder)
      throws MPIException {
    return derive(
        CartComm::new,
        parent ->
            Cartesian.create(
                parent, handler.required(dims, "extents"), handler.required(periods, "flags")));
  }

  /** Arranges the ranks in a graph, which every rank gives whole. Collective. */
  public final GraphComm createGraph(int[] index, int[] edges, boolean reorder)
      throws MPIException {
    return derive(
        GraphComm::new,
        parent ->
            WholeGraph.create(
                parent, handler.required(index, "indexes"), handler.required(edges, "edges")));
  }

  /** Makes a weighted graph, of which each rank gives any edges. Collective. */
  public final GraphComm createDistGraph(
      int[] sources,
      int[] degrees,
      int[] destinations,
      int @Nullable [] weights,
      @Nullable Info info,
      boolean reorder)
      throws MPIException {
    return derive(
        GraphComm::new,
        parent ->
            DistributedGraph.ofAnyEdges(
                parent,
                new Edges(handler).fanningOut(sources, degrees, destinations, weights),
                weights != null));
  }

  /** Makes a graph without weights, of which each rank gives any edges. Collective. */
  public final GraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, @Nullable Info info, boolean reorder)
      throws MPIException {
    return createDistGraph(sources, degrees, destinations, null, info, reorder);
  }

  /** Makes a weighted graph, of which each rank gives its own edges. Collective. */
  public final GraphComm createDistGraphAdjacent(
      int[] sources,
      int @Nullable [] sourceWeights,
      int[] destinations,
      int @Nullable [] destWeights,
      @Nullable Info info,
      boolean reorder)
      throws MPIException {
    Edges edges = new Edges(handler);
    return derive(
        GraphComm::new,
        parent ->
            DistributedGraph.ofOwnEdges(
                parent,
                edges.into(parent.rank(), sources, sourceWeights),
                edges.outOf(parent.rank(), destinations, destWeights),
                sourceWeights != null || destWeights != null));
  }

  /** Makes a graph without weights, of which each rank gives its own edges. Collective. */
  public final GraphComm createDistGraphAdjacent(
      int[] sources, int[] destinations, @Nullable Info info, boolean reorder) throws MPIException {
    return createDistGraphAdjacent(sources, null, destinations, null, info, reorder);
  }

  /** Gives each rank the combination of the ranks up to and including itself. Collective. */
  public final void scan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    bindings.scan(begin(), sendbuf, recvbuf, count, type, op, /* exclusive= */ false);
  }

  /** In place. */
  public final void scan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    bindings.scan(begin(), buf, count, type, op, /* exclusive= */ false);
  }

  /** Starts a {@code scan} on buffers. */
  public final Request iScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iScan((Object) sendbuf, recvbuf, count, type, op);
  }

  /** Starts a {@code scan} on any memory, arrays included. */
  public final Request iScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return started(
        bindings
            .scan(beginRequest(), sendbuf, recvbuf, count, type, op, /* exclusive= */ false)
            .request());
  }

  /** Starts a {@code scan} in place on a buffer. */
  public final Request iScan(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return iScan((Object) buf, count, type, op);
  }

  /** Starts a {@code scan} in place on any memory, arrays included. */
  public final Request iScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return started(
        bindings.scan(beginRequest(), buf, count, type, op, /* exclusive= */ false).request());
  }

  /** Rank 0's result is left as it was. */
  public final void exScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    bindings.scan(begin(), sendbuf, recvbuf, count, type, op, /* exclusive= */ true);
  }

  /** In place. */
  public final void exScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    bindings.scan(begin(), buf, count, type, op, /* exclusive= */ true);
  }

  /** Starts an {@code exScan} on buffers. */
  public final Request iExScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iExScan((Object) sendbuf, recvbuf, count, type, op);
  }

  /** Starts an {@code exScan} on any memory, arrays included. */
  public final Request iExScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return started(
        bindings
            .scan(beginRequest(), sendbuf, recvbuf, count, type, op, /* exclusive= */ true)
            .request());
  }

  /** Starts an {@code exScan} in place on a buffer. */
  public final Request iExScan(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return iExScan((Object) buf, count, type, op);
  }

  /** Starts an {@code exScan} in place on any memory, arrays included. */
  public final Request iExScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return started(
        bindings.scan(beginRequest(), buf, count, type, op, /* exclusive= */ true).request());
  }
}
