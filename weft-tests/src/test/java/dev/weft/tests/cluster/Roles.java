package dev.weft.tests.cluster;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Program;
import dev.weft.mpi.Session;
import dev.weft.tests.ranks.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Small programs for several hosts, of which the argument names one. */
final class Roles {
  private Roles() {}

  static List<String> named(String role) {
    return List.of(Job.QUICK_START, "-cp", Job.CLASS_PATH, Roles.class.getName(), role);
  }

  public static void main(String[] args) throws IOException {
    try (Session session = Session.open()) {
      Communicator world = session.world();
      switch (args[0]) {
        case "spawn" -> spawn(world);
        case "spawned" -> session.parent().orElseThrow().merge(/* last= */ true).barrier();
        case "wait" -> waitForInput(world);
        case "survive" -> survive(world);
        default -> throw new IllegalArgumentException(args[0]);
      }
      if (args[0].equals("spawned")) {
        System.out.println(
            "spawned on " + Files.readString(Path.of("/proc/sys/kernel/hostname")).strip());
      }
    }
  }

  private static void spawn(Communicator world) {
    world
        .spawn(Program.ofMain(Roles.class, "spawned").ranks(2), 0)
        .merge(/* last= */ false)
        .barrier();
  }

  /** All wait for rank 0, and that for the end of its input. */
  private static void waitForInput(Communicator world) throws IOException {
    meet(world);
    int count = world.bcast(world.rank() == 0 ? System.in.readAllBytes().length : 0, 0);
    System.out.println("read " + count);
  }

  private static void survive(Communicator world) {
    meet(world);
    if (world.rank() == 1) {
      new Semaphore(0).acquireUninterruptibly();
    }
    try {
      world.recvInt(1, 0);
    } catch (MpiException death) {
      System.out.println(world.shrink().size() + " go on");
    }
  }

  private static void meet(Communicator world) {
    world.barrier();
    world.barrier();
    if (world.rank() == 0) {
      System.out.println("met");
    }
  }
}
