package dev.weft.tests.ranks;

import static dev.weft.mpi.Communicator.ANY_SOURCE;
import static dev.weft.mpi.Communicator.ANY_TAG;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Op;
import dev.weft.mpi.Request;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.Status;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tests' operations in the new API. */
public record NewApi(Communicator world) implements Api {
  @Override
  public boolean isDialect() {
    return false;
  }

  @Override
  public int rank() {
    return world.rank();
  }

  @Override
  public int size() {
    return world.size();
  }

  @Override
  public void send(Block block, int destination, int tag) {
    world.send(data(block), destination, tag);
  }

  @Override
  public Envelope recv(Block block, int source, int tag) {
    return envelope(world.recv(data(block), source, tag));
  }

  @Override
  public Runnable isend(Block block, int destination, int tag, SendMode mode) {
    return world.isend(data(block), destination, tag, mode)::await;
  }

  @Override
  public Supplier<Envelope> irecv(Block block, int source, int tag) {
    Request request = world.irecv(data(block), source, tag);
    return () -> envelope(request.await());
  }

  @Override
  public Envelope sendRecv(Block sent, int destination, Block received, int source) {
    return envelope(world.sendRecv(data(sent), destination, 0, data(received), source, 0));
  }

  @Override
  public Optional<Envelope> tryProbe() {
    return world.tryProbe(ANY_SOURCE, ANY_TAG).map(NewApi::envelope);
  }

  @Override
  public void barrier() {
    world.barrier();
  }

  @Override
  public void bcast(Block block, int root) {
    world.bcast(data(block), root);
  }

  @Override
  public void reduce(Block block, @Nullable Block result, Combine op, int root) {
    if (result == null) {
      world.reduce(data(block), op(op), root);
    } else {
      world.reduce(data(block), data(result), op(op), root);
    }
  }

  @Override
  public void allReduce(Block block, @Nullable Block result, Combine op) {
    if (result == null) {
      world.allReduce(data(block), op(op));
    } else {
      world.allReduce(data(block), data(result), op(op));
    }
  }

  @Override
  public void gather(Block block, Block all, int root) {
    world.gather(data(block), data(all), root);
  }

  @Override
  public void gatherInPlace(Block block, int root) {
    world.gather(own(block, root), rank() == root ? data(block) : null, root);
  }

  @Override
  public void scatter(Block all, Block block, int root) {
    world.scatter(data(all), data(block), root);
  }

  @Override
  public void scatterInPlace(Block block, int root) {
    world.scatter(rank() == root ? data(block) : null, own(block, root), root);
  }

  @Override
  public void allGather(@Nullable Block block, Block all) {
    if (block == null) {
      world.allGather(data(all));
    } else {
      world.allGather(data(block), data(all));
    }
  }

  @Override
  public void allToAll(Block sent, Block received) {
    world.allToAll(data(sent), data(received));
  }

  @Override
  public Api dup() {
    return new NewApi(world.dup());
  }

  @Override
  public Api split(int color, int key) {
    return new NewApi(world.split(color, key));
  }

  @Override
  public void free() {
    world.close();
  }

  private Data own(Block block, int root) {
    long count = block.count() / size();
    return rank() == root ? data(block).slice(root * count, count) : data(block);
  }

  private static Envelope envelope(Status status) {
    return new Envelope(status.source(), status.tag(), status.byteSize());
  }

  private static Data data(Block block) {
    return block.data();
  }

  private static Op op(Combine op) {
    return switch (op) {
      case SUM -> Op.SUM;
      case PRODUCT -> Op.PRODUCT;
      case MIN -> Op.MIN;
      case MAX -> Op.MAX;
      case AND -> Op.AND;
      case OR -> Op.OR;
      case XOR -> Op.XOR;
      case LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR -> throw new IllegalArgumentException(op.name());
    };
  }
}
