package mpi;

import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Collectives;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Members;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.topology.Cartesian;
import dev.weft.mpi.topology.WholeGraph;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A communicator of one group. All of its ranks call each method here, in the same order. A buffer
 * that matters only at the root is not looked at elsewhere, and the two buffers of a call may
 * overlap.
 */
@Face
public class Intracomm extends Comm {
  Intracomm(@Nullable Context context) {
    super(context);
  }

  @Override
  Comm around(Context copy) {
    return new Intracomm(copy);
  }

  /**
   * A communicator for each colour, ordered by key and then by rank.
   *
   * @return null for the colour {@link MPI#UNDEFINED}
   */
  public @Nullable Intracomm Split(int color, int key) throws MPIException {
    try {
      boolean joins = color != MpjCodes.UNDEFINED;
      if (joins) {
        Derivation.checkColor(context(), color);
      }
      Context part = Derivation.split(context(), joins ? color : Derivation.NO_COLOR, key);
      return part == null ? null : new Intracomm(part);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /**
   * A communicator of a group. As in MPJ Express, a rank outside the group gets one too: its {@link
   * #Rank} is {@link MPI#UNDEFINED}, and it carries no messages.
   */
  public Intracomm Create(Group group) throws MPIException {
    Members members = Group.membersOf(group);
    Intracomm created =
        new Intracomm(MpjJob.<@Nullable Context>guard(() -> Derivation.create(context(), members)));
    created.group = group;
    return created;
  }

  /** A grid of the first ranks, which keep their order. The others get null. */
  public @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder)
      throws MPIException {
    MpjJob.required(dims, "extents");
    MpjJob.required(periods, "a flag for each dimension");
    Context grid =
        MpjJob.<@Nullable Context>guard(() -> Cartesian.create(context(), dims, periods));
    return grid == null ? null : new Cartcomm(grid);
  }

  /**
   * A {@linkplain GraphParms graph} of the first ranks, which keep their order. The others get
   * null.
   */
  public @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder)
      throws MPIException {
    MpjJob.required(index, "indexes");
    MpjJob.required(edges, "edges");
    Context graph =
        MpjJob.<@Nullable Context>guard(() -> WholeGraph.create(context(), index, edges));
    return graph == null ? null : new Graphcomm(graph);
  }

  /** Waits until all ranks have come here. */
  public void Barrier() throws MPIException {
    Context context = context();
    try (Call call = context.begin()) {
      Collectives.barrier(context, call);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** Copies the root's items to every other rank. */
  public void Bcast(@Nullable Object buf, int offset, int count, Datatype datatype, int root)
      throws MPIException {
    Context context = context();
    try (Call call = context.begin()) {
      if (Datatype.isOfObjects(datatype)) {
        new MpjObjects(context).bcast(new MpjRegion(buf, offset, count, datatype), root);
        return;
      }
      datatype.bind(context.isRoot(root) ? call.input() : call.output(), buf, offset, count);
      Collectives.bcast(context, call, root);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** Collects a block of {@code recvcount} items from each rank at the root, in rank order. */
  public void Gather(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    Context context = context();
    try (Call call = context.begin()) {
      boolean isRoot = context.isRoot(root);
      if (Datatype.isOfObjects(sendtype)) {
        new MpjObjects(context)
            .gather(
                new MpjRegion(sendbuf, sendoffset, sendcount, sendtype),
                isRoot
                    ? new MpjRegion(recvbuf, recvoffset, recvcount, recvtype).blocks(Size())
                    : List.of(),
                root);
        return;
      }
      sendtype.bind(call.input(), sendbuf, sendoffset, sendcount);
      if (isRoot) {
        Datatype.checked(recvtype).bind(call.output(), recvbuf, recvoffset, recvcount, Size());
      }
      Collectives.gather(context, call, root);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** As {@link #Gather}, with a count and a displacement for each rank, both in items. */
  public void Gatherv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root)
      throws MPIException {
    Context context = context();
    try (Call call = context.begin()) {
      boolean isRoot = context.isRoot(root);
      if (isRoot) {
        checkBlocks(recvcounts, rdispls);
      }
      if (Datatype.isOfObjects(sendtype)) {
        new MpjObjects(context)
            .gather(
                new MpjRegion(sendbuf, sendoffset, sendcount, sendtype),
                isRoot
                    ? MpjRegion.blocks(recvbuf, recvoffset, recvcounts, rdispls, recvtype, Size())
                    : List.of(),
                root);
        return;
      }
      sendtype.bind(call.input(), sendbuf, sendoffset, sendcount);
      if (isRoot) {
        Datatype.checked(recvtype)
            .bindBlocks(call.output(), recvbuf, recvoffset, recvcounts, rdispls, Size());
      }
      Collectives.gatherv(context, call, root);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /**
   * Gives each rank its block of the root's items. If the two datatypes are the same, {@code
   * recvcount} alone says how long a block is, as in MPJ Express.
   */
  public void Scatter(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    Context context = context();
    try (Call call = context.begin()) {
      boolean isRoot = context.isRoot(root);
      int each = Objects.equals(sendtype, recvtype) ? recvcount : sendcount;
      if (Datatype.isOfObjects(recvtype)) {
        new MpjObjects(context)
            .scatter(
                isRoot
                    ? new MpjRegion(sendbuf, sendoffset, each, sendtype).blocks(Size())
                    : List.of(),
                new MpjRegion(recvbuf, recvoffset, recvcount, recvtype),
                root);
        return;
      }
      if (isRoot) {
        Datatype.checked(sendtype).bind(call.input(), sendbuf, sendoffset, each, Size());
      }
      recvtype.bind(call.output(), recvbuf, recvoffset, recvcount);
      Collectives.scatter(context, call, root);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** As {@link #Scatter}, with a count and a displacement for each rank, both in items. */
  public void Scatterv(
      @Nullable Object sendbuf,
      int sendoffset,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    Context context = context();
    try (Call call = context.begin()) {
      boolean isRoot = context.isRoot(root);
      if (isRoot) {
        checkBlocks(sendcounts, sdispls);
      }
      if (Datatype.isOfObjects(recvtype)) {
        new MpjObjects(context)
            .scatter(
                isRoot
                    ? MpjRegion.blocks(sendbuf, sendoffset, sendcounts, sdispls, sendtype, Size())
                    : List.of(),
                new MpjRegion(recvbuf, recvoffset, recvcount, recvtype),
                root);
        return;
      }
      if (isRoot) {
        Datatype.checked(sendtype)
            .bindBlocks(call.input(), sendbuf, sendoffset, sendcounts, sdispls, Size());
      }
      recvtype.bind(call.output(), recvbuf, recvoffset, recvcount);
      Collectives.scatterv(context, call, root);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** As {@link #Gather}, at every rank. */
  public void Allgather(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    Context context = context();
    try (Call call = context.begin()) {
      if (Datatype.isOfObjects(sendtype)) {
        new MpjObjects(context)
            .allGather(
                new MpjRegion(sendbuf, sendoffset, sendcount, sendtype),
                new MpjRegion(recvbuf, recvoffset, recvcount, recvtype).blocks(Size()));
        return;
      }
      sendtype.bind(call.input(), sendbuf, sendoffset, sendcount);
      Datatype.checked(recvtype).bind(call.output(), recvbuf, recvoffset, recvcount, Size());
      Collectives.allGather(context, call);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** As {@link #Gatherv}, at every rank. */
  public void Allgatherv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    Context context = context();
    try (Call call = context.begin()) {
      checkBlocks(recvcounts, rdispls);
      if (Datatype.isOfObjects(sendtype)) {
        new MpjObjects(context)
            .allGather(
                new MpjRegion(sendbuf, sendoffset, sendcount, sendtype),
                MpjRegion.blocks(recvbuf, recvoffset, recvcounts, rdispls, recvtype, Size()));
        return;
      }
      sendtype.bind(call.input(), sendbuf, sendoffset, sendcount);
      Datatype.checked(recvtype)
          .bindBlocks(call.output(), recvbuf, recvoffset, recvcounts, rdispls, Size());
      Collectives.allGatherv(context, call);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** Sends a block to each rank, and receives one from each. */
  public void Alltoall(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    Context context = context();
    try (Call call = context.begin()) {
      if (Datatype.isOfObjects(sendtype)) {
        new MpjObjects(context)
            .allToAll(
                new MpjRegion(sendbuf, sendoffset, sendcount, sendtype).blocks(Size()),
                new MpjRegion(recvbuf, recvoffset, recvcount, recvtype).blocks(Size()));
        return;
      }
      sendtype.bind(call.input(), sendbuf, sendoffset, sendcount, Size());
      Datatype.checked(recvtype).bind(call.output(), recvbuf, recvoffset, recvcount, Size());
      Collectives.allToAll(context, call);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** As {@link #Alltoall}, with a count and a displacement for each block, both in items. */
  public void Alltoallv(
      @Nullable Object sendbuf,
      int sendoffset,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    Context context = context();
    try (Call call = context.begin()) {
      checkBlocks(sendcounts, sdispls);
      checkBlocks(recvcounts, rdispls);
      if (Datatype.isOfObjects(sendtype)) {
        new MpjObjects(context)
            .allToAll(
                MpjRegion.blocks(sendbuf, sendoffset, sendcounts, sdispls, sendtype, Size()),
                MpjRegion.blocks(recvbuf, recvoffset, recvcounts, rdispls, recvtype, Size()));
        return;
      }
      sendtype.bindBlocks(call.input(), sendbuf, sendoffset, sendcounts, sdispls, Size());
      Datatype.checked(recvtype)
          .bindBlocks(call.output(), recvbuf, recvoffset, recvcounts, rdispls, Size());
      Collectives.allToAllv(context, call);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** Combines the items of all ranks, position by position, at the root. */
  public void Reduce(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op,
      int root)
      throws MPIException {
    Context context = context();
    try (Call call = context.begin()) {
      if (Datatype.isOfObjects(datatype)) {
        MpjRegion result =
            new MpjObjects(context)
                .reduce(
                    new MpjRegion(sendbuf, sendoffset, count, datatype),
                    Op.checked(op).functionFor(datatype),
                    root);
        if (result != null) {
          new MpjRegion(recvbuf, recvoffset, count, datatype).copyFrom(result);
        }
        return;
      }
      Op.checked(op).bind(call.input(), sendbuf, sendoffset, count, datatype);
      if (context.isRoot(root)) {
        op.bind(call.output(), recvbuf, recvoffset, count, datatype);
      }
      Collectives.reduce(context, call, op.combiner(count, datatype), root);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** As {@link #Reduce}, at every rank. */
  public void Allreduce(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op)
      throws MPIException {
    Context context = context();
    try (Call call = context.begin()) {
      if (Datatype.isOfObjects(datatype)) {
        new MpjRegion(recvbuf, recvoffset, count, datatype)
            .copyFrom(
                new MpjObjects(context)
                    .reduceFirst(
                        Size(),
                        new MpjRegion(sendbuf, sendoffset, count, datatype),
                        Op.checked(op).functionFor(datatype)));
        return;
      }
      Op.checked(op).bind(call.input(), sendbuf, sendoffset, count, datatype);
      op.bind(call.output(), recvbuf, recvoffset, count, datatype);
      Collectives.allReduce(context, call, op.combiner(count, datatype));
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** Gives each rank the combination of its own items and those of the lower ranks. */
  public void Scan(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op)
      throws MPIException {
    Context context = context();
    try (Call call = context.begin()) {
      if (Datatype.isOfObjects(datatype)) {
        new MpjRegion(recvbuf, recvoffset, count, datatype)
            .copyFrom(
                new MpjObjects(context)
                    .reduceFirst(
                        Rank() + 1,
                        new MpjRegion(sendbuf, sendoffset, count, datatype),
                        Op.checked(op).functionFor(datatype)));
        return;
      }
      Op.checked(op).bind(call.input(), sendbuf, sendoffset, count, datatype);
      op.bind(call.output(), recvbuf, recvoffset, count, datatype);
      Collectives.scan(context, call, op.combiner(count, datatype), /* exclusive= */ false);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** As {@link #Reduce}, but each rank gets its count of the result's items, in rank order. */
  public void Reduce_scatter(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      Datatype datatype,
      Op op)
      throws MPIException {
    Context context = context();
    int own = MpjJob.required(recvcounts, Size(), "counts")[Rank()];
    try (Call call = context.begin()) {
      Operator builtIn = Op.checked(op).builtIn;
      if (builtIn != null && !Datatype.isOfObjects(datatype)) {
        datatype.bindBlocks(call.input(), sendbuf, sendoffset, recvcounts, null, Size());
        datatype.bind(call.output(), recvbuf, recvoffset, own);
        Collectives.reduceScatterv(context, call, builtIn);
        return;
      }
      // A function sees all the items at once.
      int count = Math.clamp(sum(recvcounts, Size()), Integer.MIN_VALUE, Integer.MAX_VALUE);
      MpjRegion all =
          new MpjRegion(MpjJob.required(sendbuf, "an array"), sendoffset, count, datatype).blank();
      Allreduce(sendbuf, sendoffset, all.array(), 0, count, datatype, op);
      new MpjRegion(recvbuf, recvoffset, own, datatype)
          .copyFrom(all.part(sum(recvcounts, Rank()), own));
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  private static long sum(int[] counts, int ranks) {
    return Arrays.stream(counts, 0, ranks).asLongStream().sum();
  }

  private void checkBlocks(int[] counts, int[] displacements) {
    MpjJob.required(counts, Size(), "counts");
    MpjJob.required(displacements, Size(), "displacements");
  }
}
