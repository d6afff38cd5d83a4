package dev.weft.tests.trace;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Op;
import dev.weft.mpi.PersistentRequest;
import dev.weft.mpi.Program;
import dev.weft.mpi.Request;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The programs whose events the tests read. The argument names one. */
final class Traced {
  /** All that could break out of a JSON string, and half of a surrogate pair. */
  static final String AWKWARD = "\"},\n{\\ \u0001 é 😀 \ud83d";

  static final int ROUNDS = 60_000;
  private static final int GO = 99;

  private final Session session;
  private final Communicator world;

  private Traced(Session session) {
    this.session = session;
    this.world = session.world();
  }

  public static void main(String[] args) throws Exception {
    try (Session session = Session.open()) {
      System.out.println("pid " + ProcessHandle.current().pid());
      Traced program = new Traced(session);
      switch (args[0]) {
        case "tour" -> program.tour();
        case "late" -> program.late();
        case "spawn" -> program.spawn();
        case "child" -> session.parent().orElseThrow().barrier();
        case "loop" -> program.loop();
        case "stuck" -> program.stuck();
        case "abort" -> program.abort();
        default -> throw new IllegalArgumentException(args[0]);
      }
    }
  }

  /** For two ranks. Rank 1 waits for rank 0 in each way that there is. */
  private void tour() throws InterruptedException {
    world.barrier();
    if (world.rank() == 0) {
      // So that the two have different ids for the next communicator.
      session.self().dup().close();
    }
    Communicator reversed = world.split(0, -world.rank());
    reversed.setName(AWKWARD);
    Data number = Data.of(new int[1]);
    lateComer(() -> world.send(1, 1, 7), () -> world.recvInt(0, 7));
    lateComer(
        () -> reversed.recv(number, 0, 8), () -> reversed.send(number, 1, 8, SendMode.SYNCHRONOUS));
    lateComer(() -> world.allReduce(1, Op.SUM), () -> world.allReduce(1, Op.SUM));
    lateComer(() -> world.async().barrier().await(), () -> world.async().barrier().await());
    PersistentRequest again = world.persistent().bcast(number, 0);
    world.async().barrier().await();
    for (int i = 0; i < 2; i++) {
      lateComer(() -> startAndAwait(again), () -> startAndAwait(again));
    }
    Thread.ofVirtual()
        .name(AWKWARD)
        .start(() -> lateComer(() -> world.send(1, 1, 3), this::awaitEither))
        .join();
    world.barrier();
  }

  private static void startAndAwait(PersistentRequest request) {
    request.start();
    request.await();
  }

  private void awaitEither() {
    Request never = world.irecv(Data.of(new int[1]), Communicator.ANY_SOURCE, 2);
    Request.awaitAny(never, world.irecv(Data.of(new int[1]), 0, Communicator.ANY_TAG));
    never.cancel();
    never.await();
  }

  /** Rank 0 does its part only when rank 1 has gone to sleep in its own. */
  private void lateComer(Runnable late, Runnable early) {
    if (world.rank() == 0) {
      world.recvInt(1, GO);
      late.run();
      return;
    }
    Thread waiter = Thread.currentThread();
    Thread.ofPlatform()
        .start(
            () -> {
              while (!isAsleep(waiter)) {
                LockSupport.parkNanos(1_000_000);
              }
              world.send(0, 0, GO);
            });
    early.run();
  }

  private static boolean isAsleep(Thread thread) {
    return Stream.of(thread.getStackTrace())
        .anyMatch(
            frame ->
                frame.getClassName().endsWith(".Waiting") && frame.getMethodName().equals("rest"));
  }

  /** Goes on the tour when its input has ended. */
  private void late() throws IOException, InterruptedException {
    world.barrier();
    System.out.println("ready");
    System.in.readAllBytes();
    tour();
  }

  private void spawn() throws IOException {
    Path elsewhere = Files.createDirectories(Path.of("elsewhere"));
    world.spawn(Program.ofMain(Traced.class, "child").ranks(2).in(elsewhere), 0).barrier();
  }

  private void loop() {
    for (int i = 0; i < ROUNDS; i++) {
      world.barrier();
    }
  }

  private void stuck() {
    if (world.rank() == 0) {
      world.barrier();
    } else {
      world.recvInt(0, 7);
    }
  }

  private void abort() {
    lateComer(() -> session.abort(9, "enough"), () -> world.recvInt(0, 7));
  }
}
