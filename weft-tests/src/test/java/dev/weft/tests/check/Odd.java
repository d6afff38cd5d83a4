package dev.weft.tests.check;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Program;
import dev.weft.mpi.Session;
import java.time.Instant;
import java.util.function.IntConsumer;

/** Rank 1 does what the argument names, between two barriers. */
final class Odd {
  private Odd() {}

  static void main(String[] arguments) throws Exception {
    try (Session session = Session.open()) {
      session.world().barrier();
      if (session.world().rank() == 1) {
        act(arguments[0], session);
      }
      session.world().barrier();
    }
  }

  private static void act(String what, Session session) throws Exception {
    Communicator world = session.world();
    switch (what) {
      case "exit" -> System.exit(0);
      case "halt" -> Runtime.getRuntime().halt(0);
      case "exit-reference" -> call(System::exit);
      case "halt-reference" -> call(Runtime.getRuntime()::halt);
      case "exit-reflection" -> System.class.getMethod("exit", int.class).invoke(null, 0);
      case "halt-reflection" ->
          Runtime.class.getMethod("halt", int.class).invoke(Runtime.getRuntime(), 0);
      case "thread" -> Thread.ofPlatform().start(() -> {}).join();
      case "calling-thread" ->
          Thread.ofPlatform()
              .uncaughtExceptionHandler((_, _) -> {})
              .start(() -> world.send(1, 0, 0))
              .join();
      case "clock" -> IO.println(Instant.now());
      case "spawn" -> session.self().spawn(Program.of("true"), 0);
      case "port" -> session.openPort();
      case "deadlock" -> world.recvInt(0, 7);
      case "throw" -> throw new IllegalStateException("on purpose");
      default -> throw new IllegalArgumentException(what);
    }
  }

  private static void call(IntConsumer exit) {
    exit.accept(0);
  }
}
