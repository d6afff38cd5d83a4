package dev.weft.mpi;

import dev.weft.mpi.core.Bridge;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Collectives;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Recovery;
import dev.weft.mpi.dynamic.Connections;
import dev.weft.mpi.dynamic.Spawning;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.topology.Balance;
import dev.weft.mpi.topology.Cartesian;
import dev.weft.mpi.topology.DistributedGraph;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Ranks that talk to each other, numbered from 0. Messages on one communicator never meet receives
 * on another.
 *
 * <p>A receive takes the oldest message that fits its source and tag. Messages from one sender do
 * not overtake each other. A tag is any {@code int} that is not negative. A message may be shorter
 * than its receive, and must have the same type, unless one of the two is bytes.
 *
 * <p>Every rank must make the same collective calls in the same order, one thread at a time. A
 * collective's input and output may overlap, and the same data as both makes it work in place. A
 * reduction gives the same bits, the payload of a NaN aside, for the same inputs on the same ranks,
 * placement, settings and release of Weft.
 */
public sealed class Communicator extends AbstractCommunicator permits Neighborhood {
  Communicator(Context context) {
    super(context);
  }

  // Collectives within one group.

  /** Fills in the other ranks' blocks around this rank's own, which is in its place already. */
  public void allGather(Data all) {
    bindings.allGather(context.begin(), all);
  }

  /** Returns every rank's value, in rank order. */
  public int[] allGather(int value) {
    int[] all = new int[size()];
    all[rank()] = value;
    allGather(Data.of(all));
    return all;
  }

  /** Returns every rank's value, in rank order. */
  public long[] allGather(long value) {
    long[] all = new long[size()];
    all[rank()] = value;
    allGather(Data.of(all));
    return all;
  }

  /** Returns every rank's value, in rank order. */
  public double[] allGather(double value) {
    double[] all = new double[size()];
    all[rank()] = value;
    allGather(Data.of(all));
    return all;
  }

  /**
   * Gathers blocks of any lengths into a new array, and returns them at the root, in rank order.
   * {@link Data#join} makes one view of them. The other ranks get an empty list. Here and in the
   * three methods that follow, a derived type arrives as the record, struct or primitive that it
   * was derived from.
   */
  public List<Data> gatherv(Data block, int root) {
    return Sizing.gather(this, block, root);
  }

  /** Returns every rank's block, of any length, in a new array. */
  public List<Data> allGatherv(Data block) {
    return Sizing.allGather(this, block);
  }

  /**
   * Returns this rank's block, of whatever length the root gives it, in a new array.
   *
   * @param blocks ignored, and so may be null, at the other ranks
   */
  public Data scatterv(@Nullable List<Data> blocks, Datatype type, int root) {
    return Sizing.scatter(this, blocks, type, root);
  }

  /**
   * Sends block {@code i} to rank {@code i}, and returns the block from each in a new array. Here
   * and in {@code scatterv}, blocks in different memories are first copied into one.
   */
  public List<Data> allToAllv(List<Data> sent) {
    return Sizing.allToAll(this, sent);
  }

  /** Gives each rank the combination of the data of the ranks up to it, its own included. */
  public void scan(Data data, Data result, Op op) {
    bindings.scan(context.begin(), data, result, op, /* exclusive= */ false);
  }

  /** Returns the combination of the values of the ranks up to this one, its own included. */
  public int scan(int value, Op op) {
    try (Call call = context.begin()) {
      call.ints[0] = value;
      scanScalar(call, call.ints, Element.INT, op);
      return call.ints[0];
    }
  }

  /** Returns the combination of the values of the ranks up to this one, its own included. */
  public long scan(long value, Op op) {
    try (Call call = context.begin()) {
      call.longs[0] = value;
      scanScalar(call, call.longs, Element.LONG, op);
      return call.longs[0];
    }
  }

  /** Returns the combination of the values of the ranks up to this one, its own included. */
  public double scan(double value, Op op) {
    try (Call call = context.begin()) {
      call.doubles[0] = value;
      scanScalar(call, call.doubles, Element.DOUBLE, op);
      return call.doubles[0];
    }
  }

  /** Gives each rank the combination of the ranks before it. Rank 0's result is left as it was. */
  public void exclusiveScan(Data data, Data result, Op op) {
    bindings.scan(context.begin(), data, result, op, /* exclusive= */ true);
  }

  // New communicators.

  /** The same ranks with messages of their own, as for a library or a thread. Collective. */
  public Communicator dup() {
    return new Communicator(Derivation.dup(context));
  }

  @Override
  public Communicator shrink() {
    return new Communicator(Recovery.shrink(context));
  }

  /** The ranks that pass the same colour, in their present order. Collective. */
  public Communicator split(int color) {
    return split(color, 0);
  }

  /**
   * The ranks that pass the same colour, ordered by key and then by their present rank. Collective.
   *
   * @param color not negative
   */
  public Communicator split(int color, int key) {
    Derivation.checkColor(context, color);
    return new Communicator(Objects.requireNonNull(Derivation.split(context, color, key)));
  }

  /** The ranks on this rank's host, which can share memory. Collective. */
  public Communicator splitByHost() {
    return new Communicator(
        Objects.requireNonNull(Derivation.splitByHost(context, /* joins= */ true, 0)));
  }

  /**
   * The ranks of a group, in its order, or nothing at a rank that is not in it. Collective. Ranks
   * may pass different groups if those have no member in common.
   */
  public Optional<Communicator> subset(Group group) {
    return Optional.ofNullable(Derivation.create(context, Group.membersOf(group)))
        .map(Communicator::new);
  }

  /**
   * Like {@link #subset(Group)}, but only the group's members need call it.
   *
   * @param tag keeps apart calls that threads make at the same time
   */
  public Optional<Communicator> subset(Group group, int tag) {
    return Optional.ofNullable(Derivation.createAlone(context, Group.membersOf(group), tag))
        .map(Communicator::new);
  }

  /**
   * All the ranks on a grid with edges. Collective.
   *
   * @param extents the ranks along each dimension. Any that are 0 are chosen to be as near each
   *     other as can be, so {@code grid(0, 0)} of 12 ranks is 4 by 3.
   */
  public Grid grid(int... extents) {
    return grid(extents, new boolean[Arguments.required(extents, "extents").length]);
  }

  /** All the ranks on a grid of which some dimensions wrap round. Collective. */
  public Grid grid(int[] extents, boolean[] periodic) {
    if (Arguments.required(periodic, "flags").length
        != Arguments.required(extents, "extents").length) {
      throw Arguments.refusal(
          ErrorClass.ARGUMENT,
          "needs a flag for each of "
              + extents.length
              + " extents, but was given "
              + periodic.length);
    }
    int[] complete = Balance.complete(size(), extents);
    return new Grid(Objects.requireNonNull(Cartesian.create(context, complete, periodic)));
  }

  /**
   * The same ranks, each sending to the ranks that it names. A rank's sources are those that have
   * named it, in rank order. Collective.
   */
  public Neighborhood graph(int... destinations) {
    return new Neighborhood(
        DistributedGraph.ofAnyEdges(context, edgesTo(destinations), /* weighted= */ false));
  }

  /** Like {@link #graph(int...)}, where each rank knows its sources too. Collective. */
  public Neighborhood graph(int[] sources, int[] destinations) {
    List<DistributedGraph.Edge> incoming =
        IntStream.of(Arguments.required(sources, "sources"))
            .mapToObj(source -> new DistributedGraph.Edge(source, rank(), 1))
            .toList();
    return new Neighborhood(
        DistributedGraph.ofOwnEdges(
            context, incoming, edgesTo(destinations), /* weighted= */ false));
  }

  /**
   * Joins these ranks to another communicator's, which make the same call. Collective.
   *
   * @param leader the rank here that talks to the other side
   * @param peers a communicator that has both leaders; ignored at the other ranks
   * @param remoteLeader the other leader's rank in it
   * @param tag the same at both leaders; it meets no message of the program's
   */
  public Intercommunicator bridge(
      int leader, @Nullable Communicator peers, int remoteLeader, int tag) {
    return new Intercommunicator(
        Bridge.through(context, leader, peers == null ? null : peers.context, remoteLeader, tag));
  }

  // Other jobs.

  /** As {@link #spawn(List, int)}, for one program. */
  public Intercommunicator spawn(@Nullable Program program, int root) {
    return spawn(Collections.singletonList(program), root);
  }

  /**
   * Starts a job, whose ranks find these as their {@link Session#parent}, and returns once they
   * have all opened their sessions. The launcher treats them like the first ranks. Collective.
   *
   * @param programs in the order of the new ranks; ignored at all but the root
   * @throws MpiException of class {@link ErrorClass#SPAWN} if one of them cannot start, or ends
   *     before its session is open. None of them is then left running.
   */
  public Intercommunicator spawn(@Nullable List<Program> programs, int root) {
    return new Intercommunicator(
        Spawning.spawn(context, root, errors -> Program.recipesOf(programs, errors)));
  }

  /**
   * Waits for a communicator to {@link #connect} to a port. Clients are taken in turn. Collective.
   *
   * @param port ignored at all but the root
   * @throws MpiException of class {@link ErrorClass#PORT} if the port is closed, even meanwhile
   */
  public Intercommunicator accept(@Nullable Port port, int root) {
    return accept(port, root, Connections.NO_LIMIT);
  }

  /** As {@link #accept(Port, int)}, but also fails if no client has come in the root's time. */
  public Intercommunicator accept(@Nullable Port port, int root, Duration timeout) {
    return new Intercommunicator(
        Connections.accept(
            context,
            root,
            errors -> atRoot(port, ErrorClass.PORT, "a port", errors).open,
            errors -> atRoot(timeout, ErrorClass.ARGUMENT, "a timeout", errors)));
  }

  /**
   * Waits for a communicator to {@link #accept} these ranks. Collective.
   *
   * @param portName a {@link Port#name}; ignored at all but the root
   * @throws MpiException of class {@link ErrorClass#PORT} if the name is malformed, or the port is
   *     closed, even meanwhile
   */
  public Intercommunicator connect(@Nullable String portName, int root) {
    return connect(portName, root, Connections.NO_LIMIT);
  }

  /** As {@link #connect(String, int)}, but also fails if not accepted in the root's time. */
  public Intercommunicator connect(@Nullable String portName, int root, Duration timeout) {
    return new Intercommunicator(
        Connections.connect(
            context,
            root,
            portName,
            errors -> atRoot(timeout, ErrorClass.ARGUMENT, "a timeout", errors)));
  }

  /** Closes this communicator once every rank has called this too. Collective. */
  public void disconnect() {
    Connections.disconnect(context);
  }

  /**
   * Refuses further communication here. Requests that are under way go on, and the other ranks are
   * not affected. The session's own communicators stay open until it closes.
   */
  @Override
  public void close() {
    if (!context.isPredefined()) {
      context.free();
    }
  }

  private static <T> T atRoot(
      @Nullable T argument, ErrorClass errorClass, String what, Errors errors) {
    if (argument == null) {
      throw errors.isNull(errorClass, what);
    }
    return argument;
  }

  private List<DistributedGraph.Edge> edgesTo(int[] destinations) {
    return IntStream.of(Arguments.required(destinations, "destinations"))
        .mapToObj(destination -> new DistributedGraph.Edge(rank(), destination, 1))
        .toList();
  }

  private void scanScalar(Call call, Object cell, Element type, Op op) {
    call.output().bind(cell, 0, 1, TypeMap.of(type));
    Collectives.scan(context, call, Op.combinerOf(op), /* exclusive= */ false);
  }
}
