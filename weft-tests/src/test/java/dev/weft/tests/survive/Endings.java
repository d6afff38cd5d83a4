package dev.weft.tests.survive;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static dev.weft.tests.survive.Fate.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Op;
import dev.weft.mpi.Program;
import dev.weft.mpi.Session;

/** Small programs, of which the argument names one. */
final class Endings {
  private Endings() {}

  public static void main(String[] args) throws Throwable {
    if (args[0].equals("beforeOpen") && "1".equals(System.getenv("OMPI_COMM_WORLD_RANK"))) {
      Fate.die();
    }
    try (Session session = Session.open()) {
      Communicator world = session.world();
      switch (args[0]) {
        case "allDie" -> Fate.die();
        case "throws" -> throwAtRankOne(world);
        case "withoutTheFlag" -> withoutTheFlag(world);
        case "leaveInTurn" -> leaveInTurn(world);
        case "cutOff" -> cutOff(world);
        case "replace" -> replace(world);
        case "replacement" -> goOn(session.parent().orElseThrow().merge(/* last= */ true));
        case "deadlock" -> deadlockOfTwo(world);
        case "twoRoots" -> twoRootsAfterADeath(world);
        default -> world.barrier();
      }
    }
  }

  /** The others close, some without ever having met these two. */
  private static void deadlockOfTwo(Communicator world) {
    if (world.rank() < 2) {
      world.recvInt(1 - world.rank(), 0);
    }
  }

  private static void twoRootsAfterADeath(Communicator world) {
    if (world.rank() == 0) {
      Fate.die();
    }
    assertFails(ErrorClass.PEER_DIED, () -> world.recvInt(0, 0));
    Communicator rest = world.shrink();
    rest.bcast(1, rest.rank());
    rest.send(1, 1 - rest.rank(), 0);
    rest.recvInt(1 - rest.rank(), 0);
  }

  private static void throwAtRankOne(Communicator world) {
    if (world.rank() == 1) {
      throw new IllegalStateException("a bug");
    }
    world.recvInt(Communicator.ANY_SOURCE, 0);
  }

  private static void withoutTheFlag(Communicator world) {
    assertRefused(
        ErrorClass.UNSUPPORTED,
        "revoke needs a job that was started with --survive",
        () -> world.revoke());
    assertThat(world.isRevoked()).isFalse();
    assertThat(world.failed().size()).isZero();
    assertThat(world.acknowledgeFailed().size()).isZero();
    assertThat(world.agree(4 | world.rank())).isEqualTo(4);
    assertThat(world.shrink().group()).isEqualTo(world.group());
  }

  /** A rank that has closed its session is not dead, even to one that finds it only afterwards. */
  private static void leaveInTurn(Communicator world) {
    int last = world.size() - 1;
    if (world.rank() == last) {
      // The last to go is the one that this rank watches, so it then tries all the others.
      assertFails(ErrorClass.PEER, () -> world.recvInt(0, 0));
      assertFails(ErrorClass.PEER, () -> world.recvInt(2, 0));
      assertFails(ErrorClass.PEER, () -> world.agree(true));
      assertThat(world.failed().size()).isZero();
      assertThat(world.shrink().size()).isOne();
    } else if (world.rank() < last - 1) {
      assertFails(ErrorClass.PEER, () -> world.recvInt(world.rank() + 1, 0));
    }
  }

  private static void cutOff(Communicator world) throws Throwable {
    world.barrier();
    if (world.rank() == 1) {
      Fate.cutConnections();
    }
    assertFails(ErrorClass.PEER_DIED, () -> world.recvInt(Communicator.ANY_SOURCE, 0));
    System.out.println(world.shrink().size() + " goes on");
  }

  private static void replace(Communicator world) {
    if (world.rank() == 0) {
      Fate.die();
    }
    assertFails(ErrorClass.PEER_DIED, () -> world.recvInt(0, 0));
    world.revoke();
    Program program = Program.ofMain(Endings.class, "replacement").ranks(2);
    goOn(world.shrink().spawn(program, 0).merge(/* last= */ false));
  }

  /** News of a death in one job reaches the other. */
  private static void goOn(Communicator all) {
    assertThat(all.agree(true)).isTrue();
    if (all.rank() == all.size() - 1) {
      Fate.die();
    }
    assertFails(ErrorClass.PEER_DIED, () -> all.recvInt(Communicator.ANY_SOURCE, 0));
    System.out.println(all.shrink().allReduce(1, Op.SUM) + " go on");
  }
}
