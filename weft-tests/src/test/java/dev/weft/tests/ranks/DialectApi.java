package dev.weft.tests.ranks;

import dev.weft.mpi.SendMode;
import java.util.Optional;
import java.util.function.Supplier;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Op;
import mpi.Request;
import mpi.Status;
import org.jspecify.annotations.Nullable;

/** The tests' operations in Open MPI's dialect. */
record DialectApi(Intracomm comm) implements Api {
  @Override
  public boolean isDialect() {
    return true;
  }

  @Override
  public int rank() {
    return comm.getRank();
  }

  @Override
  public int size() {
    return comm.getSize();
  }

  @Override
  public void send(Block block, int destination, int tag) {
    comm.send(block.given(), block.count(), type(block), destination, tag);
  }

  @Override
  public Envelope recv(Block block, int source, int tag) {
    return envelope(comm.recv(block.given(), block.count(), type(block), source, tag));
  }

  @Override
  public Runnable isend(Block block, int destination, int tag, SendMode mode) {
    Object buffer = block.given();
    Request request =
        switch (mode) {
          case STANDARD -> comm.iSend(buffer, block.count(), type(block), destination, tag);
          case SYNCHRONOUS -> comm.isSend(buffer, block.count(), type(block), destination, tag);
          case BUFFERED -> comm.ibSend(buffer, block.count(), type(block), destination, tag);
          case READY -> comm.irSend(buffer, block.count(), type(block), destination, tag);
        };
    return request::waitFor;
  }

  @Override
  public Supplier<Envelope> irecv(Block block, int source, int tag) {
    Request request = comm.iRecv(block.given(), block.count(), type(block), source, tag);
    return () -> envelope(request.waitStatus());
  }

  @Override
  public Envelope sendRecv(Block sent, int destination, Block received, int source) {
    return envelope(
        comm.sendRecv(
            sent.given(),
            sent.count(),
            type(sent),
            destination,
            0,
            received.given(),
            received.count(),
            type(received),
            source,
            0));
  }

  @Override
  public Optional<Envelope> tryProbe() {
    return Optional.ofNullable(comm.iProbe(MPI.ANY_SOURCE, MPI.ANY_TAG)).map(DialectApi::envelope);
  }

  @Override
  public void barrier() {
    comm.barrier();
  }

  @Override
  public void bcast(Block block, int root) {
    comm.bcast(block.given(), block.count(), type(block), root);
  }

  @Override
  public void reduce(Block block, @Nullable Block result, Combine op, int root) {
    if (result == null) {
      comm.reduce(block.given(), block.count(), type(block), op(op), root);
    } else {
      comm.reduce(block.given(), result.given(), block.count(), type(block), op(op), root);
    }
  }

  @Override
  public void allReduce(Block block, @Nullable Block result, Combine op) {
    if (result == null) {
      comm.allReduce(block.given(), block.count(), type(block), op(op));
    } else {
      comm.allReduce(block.given(), result.given(), block.count(), type(block), op(op));
    }
  }

  @Override
  public void gather(Block block, Block all, int root) {
    comm.gather(
        block.given(), block.count(), type(block), all.given(), block.count(), type(all), root);
  }

  @Override
  public void gatherInPlace(Block block, int root) {
    comm.gather(block.given(), share(block, root), type(block), root);
  }

  @Override
  public void scatter(Block all, Block block, int root) {
    comm.scatter(
        all.given(), block.count(), type(all), block.given(), block.count(), type(block), root);
  }

  @Override
  public void scatterInPlace(Block block, int root) {
    comm.scatter(block.given(), share(block, root), type(block), root);
  }

  @Override
  public void allGather(@Nullable Block block, Block all) {
    int count = all.count() / size();
    if (block == null) {
      comm.allGather(all.given(), count, type(all));
    } else {
      comm.allGather(block.given(), count, type(block), all.given(), count, type(all));
    }
  }

  @Override
  public void allToAll(Block sent, Block received) {
    int count = sent.count() / size();
    comm.allToAll(sent.given(), count, type(sent), received.given(), count, type(received));
  }

  @Override
  public Api dup() {
    return new DialectApi(comm.dup());
  }

  @Override
  public Api split(int color, int key) {
    return new DialectApi(comm.split(color, key));
  }

  @Override
  public void free() {
    comm.free();
  }

  private int share(Block block, int root) {
    return rank() == root ? block.count() / size() : block.count();
  }

  private static Envelope envelope(Status status) {
    return new Envelope(status.getSource(), status.getTag(), status.getCount(MPI.BYTE));
  }

  private static Datatype type(Block block) {
    return block.type().inDialect();
  }

  private static Op op(Combine op) {
    return switch (op) {
      case SUM -> MPI.SUM;
      case PRODUCT -> MPI.PROD;
      case MIN -> MPI.MIN;
      case MAX -> MPI.MAX;
      case AND -> MPI.BAND;
      case OR -> MPI.BOR;
      case XOR -> MPI.BXOR;
      case LOGICAL_AND -> MPI.LAND;
      case LOGICAL_OR -> MPI.LOR;
      case LOGICAL_XOR -> MPI.LXOR;
    };
  }
}
