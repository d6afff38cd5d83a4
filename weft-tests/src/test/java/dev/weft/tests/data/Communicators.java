package dev.weft.tests.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.SendMode;
import dev.weft.tests.ranks.Api;
import dev.weft.tests.ranks.Block;
import dev.weft.tests.ranks.Memory;
import dev.weft.tests.ranks.Scenario;
import dev.weft.tests.ranks.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Dup and split, for any number of ranks. */
record Communicators(Api world) {
  @Scenario
  void messagesStayOnTheirCommunicator() {
    List<Api> all = List.of(world, world.dup(), world.dup().dup(), world.split(0, 0));
    int next = (world.rank() + 1) % world.size();
    List<Runnable> sends = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      sends.add(all.get(i).isend(ints(i), next, 0, SendMode.STANDARD));
    }
    world.barrier();
    for (int i = all.size() - 1; i >= 0; i--) {
      Block received = ints(-1);
      all.get(i).recv(received, Api.ANY, Api.ANY);
      received.assertHolds(ints(i).values(), "communicator " + i);
    }
    sends.forEach(Runnable::run);
  }

  @Scenario
  void splitOrdersByKeyAndThenByRank() {
    List<IntUnaryOperator> keys =
        List.of(
            _ -> 0, rank -> -rank, rank -> rank % 3 == 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE);
    for (IntUnaryOperator key : keys) {
      assertMembers(
          world.split(world.rank() % 2 * Integer.MAX_VALUE, key.applyAsInt(world.rank())),
          ranks()
              .filter(rank -> rank % 2 == world.rank() % 2)
              .sorted(Comparator.comparingInt(key::applyAsInt))
              .toList());
    }
  }

  @Scenario
  void splitsNest() {
    int rank = world.rank();
    Api half = world.split(rank % 2, -rank);
    Api quarter = half.split(rank % 4, 0);
    half.free();
    assertMembers(
        quarter.dup(), ranks().filter(other -> other % 4 == rank % 4).toList().reversed());
  }

  @Scenario
  void ranksThatHaveMadeDifferentNumbersOfCommunicatorsAgree() {
    Api alone = world.split(world.rank(), 0);
    for (int i = 0; i < world.rank(); i++) {
      alone.dup().free();
    }
    assertMembers(world.dup(), ranks().toList());
    assertMembers(world.split(0, -world.rank()), ranks().toList().reversed());
    messagesStayOnTheirCommunicator();
  }

  @Scenario
  void aRequestOutlivesItsCommunicator() {
    Api copy = world.dup();
    Block received = ints(-1);
    Supplier<Api.Envelope> receive = copy.irecv(received, Api.ANY, 0);
    Runnable send = copy.isend(ints(7), (world.rank() + 1) % world.size(), 0, SendMode.SYNCHRONOUS);
    copy.free();
    send.run();
    assertThat(receive.get().source()).isEqualTo((world.rank() + world.size() - 1) % world.size());
    received.assertHolds(ints(7).values(), "after the free");
  }

  /** Checks the numbering by a collective, and by a message round the ring. */
  private void assertMembers(Api comm, List<Integer> worldRanks) {
    assertThat(comm.size()).isEqualTo(worldRanks.size());
    assertThat(comm.rank()).isEqualTo(worldRanks.indexOf(world.rank()));
    Block all = ints(new long[comm.size()]);
    comm.allGather(ints(world.rank()), all);
    all.assertHolds(
        Type.INT.encode(worldRanks.stream().mapToLong(rank -> rank).toArray()), "members");

    int previous = (comm.rank() + comm.size() - 1) % comm.size();
    Block received = ints(-1);
    assertThat(
            comm.sendRecv(ints(world.rank()), (comm.rank() + 1) % comm.size(), received, Api.ANY)
                .source())
        .isEqualTo(previous);
    received.assertHolds(ints(worldRanks.get(previous)).values(), "the neighbour");
  }

  private Stream<Integer> ranks() {
    return IntStream.range(0, world.size()).boxed();
  }

  private Block ints(long... values) {
    return Memory.HEAP_BUFFER.holding(world, Type.INT, Type.INT.encode(values));
  }
}
