package dev.weft.tests.life;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/** Whole programs in Open MPI's dialect, under its default handler. The argument names one. */
final class DialectPrograms {
  private static final Intracomm WORLD = MPI.COMM_WORLD;

  private DialectPrograms() {}

  public static void main(String[] args) {
    if (args[0].equals("outsideTheJob")) {
      outsideTheJob(args);
      return;
    }
    IntBuffer early = MPI.newIntBuffer(100_000).put(99_999, 7);
    MPI.Init(args);
    if (WORLD.getRank() == WORLD.getSize() - 1) {
      switch (args[0]) {
        case "abort" -> WORLD.abort(42);
        case "exitWithoutFinalize" -> System.exit(0);
        case "badRank" -> WORLD.send(early, 1, MPI.INT, 7, 0);
        case "callsTheHandler" -> {
          assertThat(WORLD.getErrhandler()).isSameAs(MPI.ERRORS_ARE_FATAL);
          WORLD.setErrhandler(MPI.ERRORS_ABORT);
          WORLD.callErrhandler(MPI.ERR_TAG);
        }
        case "directBuffersToItself" -> {
          IntBuffer room = MPI.newIntBuffer(100_000);
          WORLD.sendRecv(early, 100_000, MPI.INT, 0, 0, room, 100_000, MPI.INT, 0, 0);
          assertThat(room).isEqualTo(early);
        }
        default -> throw new IllegalArgumentException(args[0]);
      }
    }
    MPI.Finalize();
  }

  private static void outsideTheJob(String[] args) {
    assertThat(MPI.isInitialized()).isFalse();
    assertRefused(MPI.ERR_OTHER, "getRank comes before MPI.Init", () -> WORLD.getRank());
    assertRefused(MPI.ERR_OTHER, "Finalize comes before MPI.Init", () -> MPI.Finalize());
    assertRefused(
        MPI.ERR_ARG,
        "InitThread needs a thread level from 0 to 3, but was given 4",
        () -> MPI.InitThread(args, 4));
    assertThat(MPI.Init(args)).isEqualTo(args).isNotSameAs(args);
    assertRefused(
        MPI.ERR_OTHER,
        "Init has been called already, and may be called only once",
        () -> MPI.Init(args));
    assertThat(MPI.isFinalized()).isFalse();
    Request request = WORLD.iRecv(null, 0, MPI.INT, MPI.ANY_SOURCE, 0);
    MPI.Finalize();
    assertThat(MPI.isInitialized() && MPI.isFinalized()).isTrue();
    assertRefused(
        MPI.ERR_OTHER, "send comes after MPI.Finalize", () -> WORLD.send(null, 0, MPI.INT, 0, 0));
    assertRefused(MPI.ERR_OTHER, "waitFor comes after MPI.Finalize", () -> request.waitFor());
    assertRefused(MPI.ERR_OTHER, "Finalize comes after MPI.Finalize", () -> MPI.Finalize());
  }
}
