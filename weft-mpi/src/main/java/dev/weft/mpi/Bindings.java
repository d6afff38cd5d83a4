package dev.weft.mpi;

import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Collectives;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Topology;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.type.Element;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks the arguments of each collective, binds them to a call and hands that to the core, which
 * carries it out or prepares a request as the call says. Each method closes the call and returns
 * it.
 */
final class Bindings {
  private final Context context;
  private final Errors errors;

  Bindings(Context context) {
    this.context = context;
    this.errors = context.local().errors();
  }

  Call barrier(Call call) {
    try (call) {
      Collectives.barrier(context, call);
      return call;
    }
  }

  Call bcast(Call call, @Nullable Data data, int root) {
    try (call) {
      if (context.isRoot(root) || context.hasBlock(root)) {
        Data.bind(context.isRoot(root) ? call.input() : call.output(), data);
      }
      Collectives.bcast(context, call, root);
      return call;
    }
  }

  Call reduce(Call call, @Nullable Data data, @Nullable Data result, Op op, int root) {
    try (call) {
      Data own = context.hasBlock(root) ? Data.bind(call.input(), data) : null;
      if (context.isRoot(root)) {
        Data.bind(call.output(), result);
        checkBlocks(own, 1, result, "the result");
      }
      Collectives.reduce(context, call, Op.combinerOf(op), root);
      return call;
    }
  }

  Call reduce(Call call, @Nullable Data data, Op op, int root) {
    try (call) {
      if (context.isRoot(root) || context.hasBlock(root)) {
        Data.bind(context.isRoot(root) ? call.output() : call.input(), data);
      }
      Collectives.reduce(context, call, Op.combinerOf(op), root);
      return call;
    }
  }

  Call allReduce(Call call, Data data, Data result, Op op) {
    try (call) {
      checkBlocks(Data.bind(call.input(), data), 1, Data.bind(call.output(), result), "the result");
      Collectives.allReduce(context, call, Op.combinerOf(op));
      return call;
    }
  }

  Call allReduce(Call call, Data data, Op op) {
    try (call) {
      Data.bind(call.output(), data);
      Collectives.allReduce(context, call, Op.combinerOf(op));
      return call;
    }
  }

  Call reduceScatter(Call call, Data data, Data result, Op op) {
    try (call) {
      checkDivisible(Data.bind(call.input(), data), context.size());
      checkBlocks(Data.bind(call.output(), result), context.size(), data, "all the blocks");
      Collectives.reduceScatter(context, call, Op.combinerOf(op));
      return call;
    }
  }

  Call reduceScatterv(Call call, List<Data> blocks, Data result, Op op) {
    try (call) {
      Data.bind(call.input(), blocks, context.size());
      checkBlocks(blocks.get(context.rank()), 1, Data.bind(call.output(), result), "the result");
      Collectives.reduceScatterv(context, call, Op.combinerOf(op));
      return call;
    }
  }

  /** In place if the two are the same data. */
  @SuppressWarnings("ReferenceEquality")
  Call scan(Call call, Data data, Data result, Op op, boolean exclusive) {
    try (call) {
      Data.bind(call.output(), result);
      if (data != result) {
        checkBlocks(Data.bind(call.input(), data), 1, result, "the result");
      }
      Collectives.scan(context, call, Op.combinerOf(op), exclusive);
      return call;
    }
  }

  Call gather(Call call, @Nullable Data block, @Nullable Data all, int root) {
    try (call) {
      Data own = context.hasBlock(root) ? Data.bind(call.input(), block) : null;
      if (context.isRoot(root)) {
        checkAll(own, Data.bind(call.output(), all));
      }
      Collectives.gather(context, call, root);
      return call;
    }
  }

  Call gatherv(Call call, @Nullable Data block, @Nullable List<Data> blocks, int root) {
    try (call) {
      Data own = context.hasBlock(root) ? Data.bind(call.input(), block) : null;
      if (context.isRoot(root)) {
        checkOwn(own, Data.bind(call.output(), blocks, context.remoteSize()));
      }
      Collectives.gatherv(context, call, root);
      return call;
    }
  }

  Call scatter(Call call, @Nullable Data all, @Nullable Data block, int root) {
    try (call) {
      Data own = context.hasBlock(root) ? Data.bind(call.output(), block) : null;
      if (context.isRoot(root)) {
        checkAll(own, Data.bind(call.input(), all));
      }
      Collectives.scatter(context, call, root);
      return call;
    }
  }

  Call scatterv(Call call, @Nullable List<Data> blocks, @Nullable Data block, int root) {
    try (call) {
      Data own = context.hasBlock(root) ? Data.bind(call.output(), block) : null;
      if (context.isRoot(root)) {
        checkOwn(own, Data.bind(call.input(), blocks, context.remoteSize()));
      }
      Collectives.scatterv(context, call, root);
      return call;
    }
  }

  Call allGather(Call call, Data block, Data all) {
    try (call) {
      checkAll(Data.bind(call.input(), block), Data.bind(call.output(), all));
      Collectives.allGather(context, call);
      return call;
    }
  }

  Call allGather(Call call, Data all) {
    try (call) {
      checkAll(null, Data.bind(call.output(), all));
      Collectives.allGather(context, call);
      return call;
    }
  }

  Call allGatherv(Call call, Data block, List<Data> blocks) {
    try (call) {
      checkOwn(
          Data.bind(call.input(), block), Data.bind(call.output(), blocks, context.remoteSize()));
      Collectives.allGatherv(context, call);
      return call;
    }
  }

  Call allToAll(Call call, Data sent, Data received) {
    try (call) {
      checkAll(null, Data.bind(call.input(), sent));
      Data.bind(call.output(), received);
      if (!context.isInter()) {
        checkBlocks(sent, 1, received, "the blocks that it receives");
      }
      checkAll(null, received);
      Collectives.allToAll(context, call);
      return call;
    }
  }

  Call allToAllv(Call call, List<Data> sent, List<Data> received) {
    try (call) {
      Data.bind(call.input(), sent, context.remoteSize());
      Data.bind(call.output(), received, context.remoteSize());
      checkOwn(context.isInter() ? null : sent.get(context.rank()), received);
      Collectives.allToAllv(context, call);
      return call;
    }
  }

  Call neighborAllGather(Call call, Data block, Data all) {
    try (call) {
      Data.bind(call.input(), block);
      checkDivisible(
          Data.bind(call.output(), all), Collectives.neighbors(context).sources().length);
      Collectives.neighborAllGather(context, call);
      return call;
    }
  }

  Call neighborAllGatherv(Call call, Data block, List<Data> blocks) {
    try (call) {
      Data.bind(call.input(), block);
      Data.bind(call.output(), blocks, Collectives.neighbors(context).sources().length);
      Collectives.neighborAllGatherv(context, call);
      return call;
    }
  }

  Call neighborAllToAll(Call call, Data sent, Data received) {
    try (call) {
      Topology topology = Collectives.neighbors(context);
      checkDivisible(Data.bind(call.input(), sent), topology.destinations().length);
      checkDivisible(Data.bind(call.output(), received), topology.sources().length);
      Collectives.neighborAllToAll(context, call);
      return call;
    }
  }

  Call neighborAllToAllv(Call call, List<Data> sent, List<Data> received) {
    try (call) {
      Topology topology = Collectives.neighbors(context);
      Data.bind(call.input(), sent, topology.destinations().length);
      Data.bind(call.output(), received, topology.sources().length);
      Collectives.neighborAllToAllv(context, call);
      return call;
    }
  }

  /** On an intercommunicator, a rank's own block says nothing of the other group's. */
  private void checkAll(@Nullable Data own, Data all) {
    checkBlocks(context.isInter() ? null : own, context.size(), all, "all the blocks");
    checkDivisible(all, context.remoteSize());
  }

  private void checkOwn(@Nullable Data own, List<Data> blocks) {
    if (!context.isInter()) {
      checkBlocks(own, 1, blocks.get(context.rank()), "this rank's own block");
    }
  }

  private void checkBlocks(@Nullable Data block, int blocks, @Nullable Data whole, String role) {
    if (block == null || whole == null) {
      return;
    }
    Element element = block.type().map.element();
    boolean sameType = whole.type().map.element() == element;
    if (!sameType || whole.byteSize() != block.byteSize() * blocks) {
      throw errors.of(
          sameType ? ErrorClass.COUNT : ErrorClass.TYPE,
          "needs "
              + element.measure(block.byteSize() * blocks)
              + " for "
              + role
              + ", but was given "
              + whole);
    }
  }

  private void checkDivisible(Data all, int blocks) {
    if (blocks == 0 ? all.count() > 0 : all.count() % blocks != 0) {
      throw errors.of(ErrorClass.COUNT, "needs " + blocks + " equal blocks, but was given " + all);
    }
  }
}
