package dev.weft.tests.dialect;

import static dev.weft.tests.dialect.Samples.members;
import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Scenario;
import java.util.List;
import mpi.CartComm;
import mpi.Comm;
import mpi.Freeable;
import mpi.GraphComm;
import mpi.Group;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/** Groups, and the communicators that are made from them. For six ranks. */
record Groups(Intracomm world) {
  @Scenario
  void setOperations() {
    Group all = world.getGroup();
    Group some = all.incl(new int[] {4, 1, 3});
    Group others = all.rangeIncl(new int[][] {{5, 2, -2}, {0, 0, 1}});
    assertThat(members(others)).containsExactly(5, 3, 0);
    assertThat(members(all.excl(new int[] {4, 1}))).containsExactly(0, 2, 3, 5);
    assertThat(members(all.rangeExcl(new int[][] {{0, 6, 4}}))).containsExactly(1, 2, 3, 5);
    assertThat(members(Group.union(some, others))).containsExactly(4, 1, 3, 5, 0);
    assertThat(members(Group.intersection(some, others))).containsExactly(3);
    assertThat(members(Group.difference(some, others))).containsExactly(4, 1);
    int[] ranks = {MPI.UNDEFINED, 1, MPI.UNDEFINED, 2, 0, MPI.UNDEFINED};
    assertThat(some.getRank()).isEqualTo(ranks[world.getRank()]);
    assertThat(Group.translateRanks(all, new int[] {3, 0, MPI.PROC_NULL}, some))
        .containsExactly(2, MPI.UNDEFINED, MPI.PROC_NULL);
    assertThat(Group.compare(Group.difference(some, all), MPI.GROUP_EMPTY)).isEqualTo(MPI.IDENT);
    assertThat(Group.compare(some, all.incl(new int[] {1, 3, 4}))).isEqualTo(MPI.SIMILAR);
    assertThat(Group.compare(some, others)).isEqualTo(MPI.UNEQUAL);
  }

  @Scenario
  void badGroups() {
    Group all = world.getGroup();
    assertRefused(MPI.ERR_RANK, "incl was given rank 1 twice", () -> all.incl(new int[] {1, 1}));
    assertRefused(
        MPI.ERR_RANK,
        "excl was given rank 6, but the group's size is 6",
        () -> all.excl(new int[] {6}));
    assertRefused(
        MPI.ERR_ARG,
        "rangeIncl needs a first rank, a last one and a stride that leads towards it, but was given [0, 3, 0]",
        () -> all.rangeIncl(new int[][] {{0, 3, 0}}));
    assertThat(all.isNull()).isFalse();
    all.free();
    assertThat(all.isNull()).isTrue();
    assertRefused(MPI.ERR_GROUP, "create was given a group that is null", () -> world.create(all));
  }

  @Scenario
  void communicatorsFromGroups() {
    Group odd = world.getGroup().incl(new int[] {5, 3, 1});
    boolean isOdd = world.getRank() % 2 == 1;
    Intracomm together = world.create(odd);
    assertThat(together.isNull()).isEqualTo(!isOdd);
    if (isOdd) {
      Intracomm alone = world.createGroup(odd, 9);
      int[] all = new int[3];
      alone.allGather(new int[] {world.getRank()}, 1, MPI.INT, all, 1, MPI.INT);
      assertThat(all).containsExactly(5, 3, 1);
      assertThat(Comm.compare(alone, together)).isEqualTo(MPI.CONGRUENT);
      assertThat(Comm.compare(alone, world)).isEqualTo(MPI.UNEQUAL);
    }
    assertThat(Comm.compare(world, world)).isEqualTo(MPI.IDENT);
    assertThat(Comm.compare(world, world.split(0, -world.getRank()))).isEqualTo(MPI.SIMILAR);
  }

  @Scenario
  void ranksByHost() {
    int[] expected = world.getRank() % 3 == 0 ? new int[] {3, 0} : new int[] {5, 4, 2, 1};
    assertThat(
            members(world.splitType(Comm.TYPE_SHARED, -world.getRank(), MPI.INFO_NULL).getGroup()))
        .isEqualTo(expected);
    assertThat(world.splitType(MPI.UNDEFINED, 0, MPI.INFO_NULL).isNull()).isTrue();
  }

  @Scenario
  void twoGroupsTalkAndMerge() {
    boolean first = world.getRank() < 2;
    Intercomm inter = bridge();
    assertThat(List.of(inter.isInter(), world.isInter())).containsExactly(true, false);
    assertThat(inter.getRemoteSize()).isEqualTo(first ? 4 : 2);
    assertThat(members(inter.getRemoteGroup()))
        .isEqualTo(first ? new int[] {2, 3, 4, 5} : new int[] {0, 1});
    if (inter.getRank() == 1) {
      int[] rank = {world.getRank()};
      assertThat(inter.sendRecvReplace(rank, 1, MPI.INT, 1, 0, MPI.ANY_SOURCE, 0).getSource())
          .isEqualTo(1);
      assertThat(rank).containsExactly(first ? 3 : 1);
    }
    assertThat(members(inter.merge(first).getGroup())).containsExactly(2, 3, 4, 5, 0, 1);
  }

  @Scenario
  void everyKindOfCommunicatorHasEveryKindOfDuplicate() {
    Info hints = new Info();
    hints.set("colour", "red");
    Intracomm intra = world.dup();
    Comm comm = intra;
    checkCopies(comm, comm.clone(), comm.dup(), comm.dupWithInfo(hints), comm.iDup());
    checkCopies(intra, intra.clone(), intra.dup(), intra.dupWithInfo(hints), intra.iDup());
    Intercomm inter = bridge();
    checkCopies(inter, inter.clone(), inter.dup(), inter.dupWithInfo(hints), inter.iDup());
    CartComm cart = world.createCart(new int[] {6}, new boolean[1], /* reorder= */ true);
    checkCopies(cart, cart.clone(), cart.dup(), cart.dupWithInfo(hints), cart.iDup());
    GraphComm graph = world.createGraph(new int[6], new int[0], /* reorder= */ true);
    checkCopies(graph, graph.clone(), graph.dup(), graph.dupWithInfo(hints), graph.iDup());
  }

  private static void checkCopies(
      Comm original, Comm clone, Comm dup, Comm withInfo, Comm pending) {
    pending.getRequest().waitFor();
    assertThat(withInfo.getInfo().get("colour")).isEqualTo("red");
    assertThat(dup.getInfo().size()).isZero();
    for (Comm copy : List.of(clone, dup, withInfo, pending)) {
      assertThat(Comm.compare(copy, original)).isEqualTo(MPI.CONGRUENT);
      assertThat(copy.getTopology()).isEqualTo(original.getTopology());
      int[] sum = new int[1];
      copy.allReduce(new int[] {1}, sum, 1, MPI.INT, MPI.SUM);
      assertThat(sum).containsExactly(copy instanceof Intercomm inter ? inter.getRemoteSize() : 6);
      Freeable handle = copy;
      handle.free();
      assertThat(copy.isNull()).isTrue();
    }
  }

  @Scenario
  void aNonBlockingBarrierWaitsForTheLastRank() {
    if (world.getRank() == 0) {
      Request barrier = world.iBarrier();
      Comm copy = world.iDup();
      assertThat(barrier.test()).isFalse();
      assertRefused(
          MPI.ERR_COMM,
          "barrier uses the communicator 'dup of world' before the request that makes it is complete",
          () -> copy.barrier());
      world.send(null, 0, MPI.INT, 5, 0);
      Request.waitAll(new Request[] {barrier, copy.getRequest()});
    } else {
      if (world.getRank() == 5) {
        world.recv(null, 0, MPI.INT, 0, 0);
      }
      Request.waitAll(new Request[] {world.iBarrier(), world.iDup().getRequest()});
    }
  }

  private Intercomm bridge() {
    boolean first = world.getRank() < 2;
    return world.createIntercomm(world.split(first ? 0 : 1, 0), 0, first ? 2 : 0, 1);
  }
}
