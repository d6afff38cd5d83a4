package dev.weft.tests.inspect;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Intercommunicator;
import dev.weft.mpi.Op;
import dev.weft.mpi.Program;
import dev.weft.mpi.Request;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.Session;
import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;

/** Programs to be inspected. Most go on when standard input ends. The argument names one. */
public final class Subjects {
  /** Means something to a shell, a terminal, JSON, DOT and HTML. */
  static final String HOSTILE = "a\"b\\N\\\n\033[2J<b>&lt;\u202e\u00e9$(x)'}\\";

  static final String READY = "ready";

  private Subjects() {}

  public static void main(String[] arguments) throws IOException {
    String name = arguments[0];
    if (name.equals("late") && System.getenv("OMPI_COMM_WORLD_RANK").equals("0")) {
      awaitInput();
    }
    boolean lingers;
    try (Session session = Session.open()) {
      Communicator world = session.world();
      switch (name) {
        case "tangle" -> tangle(world);
        case "ring" -> ring(world);
        case "deadlock" -> deadlock(world);
        case "barrier" -> barrier(world);
        case "spawn" -> spawn(session);
        case "closing" -> closing(world);
        case "stop" -> stop(world);
        default -> {}
      }
      lingers = name.equals("tangle") && world.rank() == 5;
    }
    if (lingers) {
      IO.println(READY);
      sleep();
    }
  }

  private static void awaitInput() throws IOException {
    IO.println(READY);
    System.in.readAllBytes();
  }

  private static void sleep() {
    while (true) {
      LockSupport.parkNanos(Long.MAX_VALUE);
    }
  }

  /** Ranks 1 to 3 wait in different ways for rank 0. Rank 4 exits, and rank 5 only closes. */
  private static void tangle(Communicator world) throws IOException {
    Communicator few = world.split(world.rank() < 4 ? 0 : 1);
    few.setName(HOSTILE);
    few.barrier();
    switch (world.rank()) {
      case 0 -> {
        Thread.ofPlatform().daemon().name(HOSTILE).start(Subjects::sleep);
        few.send(Data.of(new double[256]), 1, 7);
        for (int tag = 0; tag < 300; tag++) {
          world.send(tag, 2, tag);
        }
        var _ = world.isend(Data.of(new int[1 << 20]), 3, 9);
        awaitInput();
      }
      case 1 -> few.recv(Data.of(new double[256]), 0, 8);
      case 2 -> few.recvInt(Communicator.ANY_SOURCE, Communicator.ANY_TAG);
      case 3 ->
          Request.awaitAny(
              world.irecv(Data.of(new int[1]), 0, 1), world.irecv(Data.of(new int[1]), 1, 2));
      default -> {}
    }
  }

  /** Each lap must give the same sum. It prints the different ones that there were. */
  private static void ring(Communicator world) throws IOException {
    int next = (world.rank() + 1) % world.size();
    int previous = (world.rank() + world.size() - 1) % world.size();
    Set<Long> sums = new TreeSet<>();
    if (world.rank() == 0) {
      IO.println(READY);
    }
    do {
      long value = world.rank();
      for (int step = 0; step < 50; step++) {
        world.send(value * 3 % 1009 + step, next, step);
        value = world.recvLong(previous, step);
      }
      sums.add(world.allReduce(value, Op.SUM));
    } while (world.bcast(world.rank() == 0 ? System.in.available() : 0, 0) == 0);
    if (world.rank() == 0) {
      IO.println(sums);
    }
  }

  private static void deadlock(Communicator world) throws IOException {
    if (world.rank() == 0) {
      awaitInput();
    }
    world.recvInt(1 - world.rank(), 0);
  }

  private static void barrier(Communicator world) throws IOException {
    int next = (world.rank() + 1) % world.size();
    world.allReduce(1, Op.SUM);
    world.send(1, next, 5);
    world.recvInt((world.rank() + world.size() - 1) % world.size(), 5);
    if (world.rank() == 0) {
      awaitInput();
    }
    world.barrier();
  }

  private static void stop(Communicator world) throws IOException {
    if (world.rank() == 0) {
      new ProcessBuilder("sh", "-c", "kill -s STOP $PPID").start();
      sleep();
    }
    world.barrier();
  }

  private static void spawn(Session session) throws IOException {
    if (session.parent().isPresent()) {
      session.parent().get().recvInt(0, 3);
      return;
    }
    Program self =
        Program.of(
            "java",
            "-cp",
            System.getProperty("java.class.path"),
            Subjects.class.getName(),
            "spawn");
    Intercommunicator child = session.world().spawn(self, 0);
    awaitInput();
    child.send(0, 0, 3);
  }

  /** Rank 1 cannot finish closing until rank 0 has received. */
  private static void closing(Communicator world) throws IOException {
    Data data = Data.of(new int[1 << 20]);
    if (world.rank() == 0) {
      awaitInput();
      world.recv(data, 1, 0);
    } else {
      world.send(data, 0, 0, SendMode.BUFFERED);
    }
  }
}
