package mpi;

import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Blocks;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Collectives;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.type.TypeMap;
import org.jspecify.annotations.Nullable;

/**
 * Binds the arguments of each collective to a call and hands that to the core, which carries it out
 * or prepares a request as the call says. Each method closes the call and returns it.
 */
@Face
final class Bindings {
  private final CommState comm;
  private final Handler handler;

  Bindings(CommState comm) {
    this.comm = comm;
    handler = comm.handler;
  }

  Call barrier(Call call) {
    try (call) {
      Context context = comm.context();
      Collectives.barrier(context, call);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call bcast(Call call, @Nullable Object buf, int count, Datatype type, int root) {
    try (call) {
      Context context = comm.context();
      if (context.isRoot(root)) {
        Datatype.bind(call.input(), buf, count, type);
      } else if (context.hasBlock(root)) {
        Datatype.bind(call.output(), buf, count, type);
      }
      Collectives.bcast(context, call, root);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call gather(
      Call call,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    try (call) {
      Context context = comm.context();
      if (context.hasBlock(root)) {
        Datatype.bind(call.input(), sendbuf, sendcount, sendtype);
      }
      if (context.isRoot(root)) {
        Datatype.bindBlocks(call.output(), recvbuf, recvcount, context.remoteSize(), recvtype);
      }
      Collectives.gather(context, call, root);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call gather(Call call, @Nullable Object buf, int count, Datatype type, int root) {
    try (call) {
      Context context = comm.context();
      if (context.isRoot(root)) {
        Datatype.bindBlocks(call.output(), buf, count, context.remoteSize(), type);
      } else if (context.hasBlock(root)) {
        Datatype.bind(call.input(), buf, count, type);
      }
      Collectives.gather(context, call, root);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call gatherv(
      Call call,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root) {
    try (call) {
      Context context = comm.context();
      if (context.hasBlock(root)) {
        Datatype.bind(call.input(), sendbuf, sendcount, sendtype);
      }
      if (context.isRoot(root)) {
        bindVarying(call.output(), recvbuf, recvcounts, rdispls, context.remoteSize(), recvtype);
      }
      Collectives.gatherv(context, call, root);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call gatherv(
      Call call,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root) {
    try (call) {
      Context context = comm.context();
      checkRole(context, root, /* forRoot= */ true);
      if (context.isRoot(root)) {
        bindVarying(call.output(), recvbuf, recvcounts, rdispls, context.remoteSize(), recvtype);
      }
      Collectives.gatherv(context, call, root);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call gatherv(Call call, @Nullable Object sendbuf, int sendcount, Datatype sendtype, int root) {
    try (call) {
      Context context = comm.context();
      checkRole(context, root, /* forRoot= */ false);
      if (context.hasBlock(root)) {
        Datatype.bind(call.input(), sendbuf, sendcount, sendtype);
      }
      Collectives.gatherv(context, call, root);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call scatter(
      Call call,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    try (call) {
      Context context = comm.context();
      if (context.isRoot(root)) {
        Datatype.bindBlocks(call.input(), sendbuf, sendcount, context.remoteSize(), sendtype);
      }
      if (context.hasBlock(root)) {
        Datatype.bind(call.output(), recvbuf, recvcount, recvtype);
      }
      Collectives.scatter(context, call, root);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call scatter(Call call, @Nullable Object buf, int count, Datatype type, int root) {
    try (call) {
      Context context = comm.context();
      if (context.isRoot(root)) {
        Datatype.bindBlocks(call.input(), buf, count, context.remoteSize(), type);
      } else if (context.hasBlock(root)) {
        Datatype.bind(call.output(), buf, count, type);
      }
      Collectives.scatter(context, call, root);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call scatterv(
      Call call,
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    try (call) {
      Context context = comm.context();
      if (context.isRoot(root)) {
        bindVarying(call.input(), sendbuf, sendcounts, sdispls, context.remoteSize(), sendtype);
      }
      if (context.hasBlock(root)) {
        Datatype.bind(call.output(), recvbuf, recvcount, recvtype);
      }
      Collectives.scatterv(context, call, root);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call scatterv(
      Call call,
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      int root) {
    try (call) {
      Context context = comm.context();
      checkRole(context, root, /* forRoot= */ true);
      if (context.isRoot(root)) {
        bindVarying(call.input(), sendbuf, sendcounts, sdispls, context.remoteSize(), sendtype);
      }
      Collectives.scatterv(context, call, root);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call scatterv(Call call, @Nullable Object recvbuf, int recvcount, Datatype recvtype, int root) {
    try (call) {
      Context context = comm.context();
      checkRole(context, root, /* forRoot= */ false);
      if (context.hasBlock(root)) {
        Datatype.bind(call.output(), recvbuf, recvcount, recvtype);
      }
      Collectives.scatterv(context, call, root);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call allGather(
      Call call,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    try (call) {
      Context context = comm.context();
      Datatype.bind(call.input(), sendbuf, sendcount, sendtype);
      Datatype.bindBlocks(call.output(), recvbuf, recvcount, context.remoteSize(), recvtype);
      Collectives.allGather(context, call);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call allGather(Call call, @Nullable Object recvbuf, int recvcount, Datatype recvtype) {
    try (call) {
      Context context = comm.context();
      Datatype.bindBlocks(call.output(), recvbuf, recvcount, context.remoteSize(), recvtype);
      Collectives.allGather(context, call);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call allGatherv(
      Call call,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype) {
    try (call) {
      Context context = comm.context();
      Datatype.bind(call.input(), sendbuf, sendcount, sendtype);
      bindVarying(call.output(), recvbuf, recvcounts, rdispls, context.remoteSize(), recvtype);
      Collectives.allGatherv(context, call);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call allGatherv(
      Call call, @Nullable Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype) {
    try (call) {
      Context context = comm.context();
      bindVarying(call.output(), recvbuf, recvcounts, rdispls, context.remoteSize(), recvtype);
      Collectives.allGatherv(context, call);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call allToAll(
      Call call,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    try (call) {
      Context context = comm.context();
      Datatype.bindBlocks(call.input(), sendbuf, sendcount, context.remoteSize(), sendtype);
      Datatype.bindBlocks(call.output(), recvbuf, recvcount, context.remoteSize(), recvtype);
      Collectives.allToAll(context, call);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call allToAllv(
      Call call,
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype) {
    try (call) {
      Context context = comm.context();
      bindVarying(call.input(), sendbuf, sendcounts, sdispls, context.remoteSize(), sendtype);
      bindVarying(call.output(), recvbuf, recvcounts, rdispls, context.remoteSize(), recvtype);
      Collectives.allToAllv(context, call);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call allToAllw(
      Call call,
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype[] sendtypes,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype[] recvtypes) {
    try (call) {
      Context context = comm.context();
      bindMixed(call.input(), sendbuf, sendcounts, sdispls, context.remoteSize(), sendtypes);
      bindMixed(call.output(), recvbuf, recvcounts, rdispls, context.remoteSize(), recvtypes);
      Collectives.allToAllv(context, call);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call neighborAllGather(
      Call call,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    try (call) {
      Context context = comm.context();
      Datatype.bind(call.input(), sendbuf, sendcount, sendtype);
      Datatype.bindBlocks(
          call.output(),
          recvbuf,
          recvcount,
          Collectives.neighbors(context).sources().length,
          recvtype);
      Collectives.neighborAllGather(context, call);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call neighborAllGatherv(
      Call call,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype) {
    try (call) {
      Context context = comm.context();
      Datatype.bind(call.input(), sendbuf, sendcount, sendtype);
      bindVarying(
          call.output(),
          recvbuf,
          recvcounts,
          rdispls,
          Collectives.neighbors(context).sources().length,
          recvtype);
      Collectives.neighborAllGatherv(context, call);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call neighborAllToAll(
      Call call,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    try (call) {
      Context context = comm.context();
      Datatype.bindBlocks(
          call.input(),
          sendbuf,
          sendcount,
          Collectives.neighbors(context).destinations().length,
          sendtype);
      Datatype.bindBlocks(
          call.output(),
          recvbuf,
          recvcount,
          Collectives.neighbors(context).sources().length,
          recvtype);
      Collectives.neighborAllToAll(context, call);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call neighborAllToAllv(
      Call call,
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype) {
    try (call) {
      Context context = comm.context();
      bindVarying(
          call.input(),
          sendbuf,
          sendcounts,
          sdispls,
          Collectives.neighbors(context).destinations().length,
          sendtype);
      bindVarying(
          call.output(),
          recvbuf,
          recvcounts,
          rdispls,
          Collectives.neighbors(context).sources().length,
          recvtype);
      Collectives.neighborAllToAllv(context, call);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call reduce(
      Call call,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      Datatype type,
      Op op,
      int root) {
    try (call) {
      Context context = comm.context();
      if (context.hasBlock(root)) {
        Datatype.bind(call.input(), sendbuf, count, type);
      }
      if (context.isRoot(root)) {
        Datatype.bind(call.output(), recvbuf, count, type);
      }
      Collectives.reduce(context, call, Op.combiner(op, type), root);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call reduce(Call call, @Nullable Object buf, int count, Datatype type, Op op, int root) {
    try (call) {
      Context context = comm.context();
      if (context.isRoot(root)) {
        Datatype.bind(call.output(), buf, count, type);
      } else if (context.hasBlock(root)) {
        Datatype.bind(call.input(), buf, count, type);
      }
      Collectives.reduce(context, call, Op.combiner(op, type), root);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call allReduce(
      Call call,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      Datatype type,
      Op op) {
    try (call) {
      Context context = comm.context();
      Datatype.bind(call.input(), sendbuf, count, type);
      Datatype.bind(call.output(), recvbuf, count, type);
      Collectives.allReduce(context, call, Op.combiner(op, type));
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call allReduce(Call call, @Nullable Object buf, int count, Datatype type, Op op) {
    try (call) {
      Context context = comm.context();
      Datatype.bind(call.output(), buf, count, type);
      Collectives.allReduce(context, call, Op.combiner(op, type));
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call reduceScatter(
      Call call,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int[] counts,
      Datatype type,
      Op op) {
    try (call) {
      Context context = comm.context();
      call.input()
          .bindConsecutive(
              sendbuf,
              handler.required(counts, context.size(), "counts"),
              context.size(),
              Datatype.map(type));
      Datatype.bind(call.output(), recvbuf, counts[context.rank()], type);
      Collectives.reduceScatterv(context, call, Op.combiner(op, type));
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call reduceScatter(Call call, @Nullable Object buf, int[] counts, Datatype type, Op op) {
    try (call) {
      Context context = comm.context();
      call.output()
          .bindConsecutive(
              buf,
              handler.required(counts, context.size(), "counts"),
              context.size(),
              Datatype.map(type));
      Collectives.reduceScatterv(context, call, Op.combiner(op, type));
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call reduceScatterBlock(
      Call call,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      Datatype type,
      Op op) {
    try (call) {
      Context context = comm.context();
      Datatype.bindBlocks(call.input(), sendbuf, count, context.size(), type);
      Datatype.bind(call.output(), recvbuf, count, type);
      Collectives.reduceScatter(context, call, Op.combiner(op, type));
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call reduceScatterBlock(Call call, @Nullable Object buf, int count, Datatype type, Op op) {
    try (call) {
      Context context = comm.context();
      Datatype.bindBlocks(call.output(), buf, count, context.size(), type);
      Collectives.reduceScatter(context, call, Op.combiner(op, type));
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call scan(
      Call call,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      Datatype type,
      Op op,
      boolean exclusive) {
    try (call) {
      Context context = comm.context();
      Datatype.bind(call.input(), sendbuf, count, type);
      Datatype.bind(call.output(), recvbuf, count, type);
      Collectives.scan(context, call, Op.combiner(op, type), exclusive);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  Call scan(Call call, @Nullable Object buf, int count, Datatype type, Op op, boolean exclusive) {
    try (call) {
      Context context = comm.context();
      Datatype.bind(call.output(), buf, count, type);
      Collectives.scan(context, call, Op.combiner(op, type), exclusive);
      return call;
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  private void bindVarying(
      Operand operand,
      @Nullable Object buffer,
      int[] counts,
      int[] displacements,
      int ranks,
      Datatype type) {
    TypeMap map = Datatype.map(type);
    Blocks blocks = blocks(operand, counts, displacements, ranks);
    for (int i = 0; i < ranks; i++) {
      blocks.add(displacements[i], map.extent(), counts[i], map);
    }
    blocks.bind(buffer);
  }

  /** The type of an empty block is not looked at. */
  private void bindMixed(
      Operand operand,
      @Nullable Object buffer,
      int[] counts,
      int[] displacements,
      int ranks,
      Datatype[] types) {
    handler.checkLength(handler.required(types, "types").length, ranks, "types");
    Blocks blocks = blocks(operand, counts, displacements, ranks);
    for (int i = 0; i < ranks; i++) {
      blocks.add(
          displacements[i], 1, counts[i], Datatype.map(counts[i] == 0 ? MPI.BYTE : types[i]));
    }
    blocks.bind(buffer);
  }

  private Blocks blocks(Operand operand, int[] counts, int[] displacements, int ranks) {
    handler.required(counts, ranks, "counts");
    handler.required(displacements, ranks, "displacements");
    return operand.blocks();
  }

  /** For the forms that lack what the root, or what another rank, must give. */
  private void checkRole(Context context, int root, boolean forRoot) {
    if (context.isRoot(root) != forRoot && root != MPI.PROC_NULL) {
      throw handler.raise(
          MPI.ERR_ARG,
          forRoot
              ? "has this form for the root only, which is rank " + root
              : "needs counts and displacements at the root");
    }
  }
}
