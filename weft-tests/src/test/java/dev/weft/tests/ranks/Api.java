package dev.weft.tests.ranks;

import dev.weft.mpi.SendMode;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A communicator of either API, so that one scenario tests both. A block is used whole. */
public interface Api {
  int ANY = -1;

  /** What a status says. */
  record Envelope(int source, int tag, long bytes) {}

  boolean isDialect();

  int rank();

  int size();

  void send(Block block, int destination, int tag);

  Envelope recv(Block block, int source, int tag);

  /** Whether non-blocking calls take this memory. */
  default boolean canStart(Block block) {
    return !(block.given() instanceof MemorySegment segment)
        || segment.isAccessibleBy(new Thread());
  }

  /** Starts a send, and returns the wait for it. */
  Runnable isend(Block block, int destination, int tag, SendMode mode);

  /** Starts a receive, and returns the wait for it. */
  Supplier<Envelope> irecv(Block block, int source, int tag);

  Envelope sendRecv(Block sent, int destination, Block received, int source);

  /** Describes any message that is waiting. */
  Optional<Envelope> tryProbe();

  void barrier();

  void bcast(Block block, int root);

  /** In place if the result is null. */
  void reduce(Block block, @Nullable Block result, Combine op, int root);

  /** In place if the result is null. */
  void allReduce(Block block, @Nullable Block result, Combine op);

  void gather(Block block, Block all, int root);

  /** The root passes all the blocks, and the others their own. */
  void gatherInPlace(Block block, int root);

  void scatter(Block all, Block block, int root);

  /** The root passes all the blocks, and the others their own. */
  void scatterInPlace(Block block, int root);

  /** In place if the block is null. */
  void allGather(@Nullable Block block, Block all);

  void allToAll(Block sent, Block received);

  Api dup();

  Api split(int color, int key);

  void free();
}
