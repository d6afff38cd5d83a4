package dev.weft.tests.check;

import static dev.weft.mpi.Communicator.ANY_SOURCE;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Request;
import dev.weft.mpi.Session;
import dev.weft.mpi.Status;
import dev.weft.mpi.Window;
import java.lang.foreign.ValueLayout;
import java.util.function.Consumer;

/**
 * Wrong programs that work, in the new API. Each counts on something that Weft does and MPI does
 * not promise. A line that the check must blame is marked.
 */
final class Racy {
  private static final int DATA = 1;
  private static final int GO = 2;

  private Racy() {}

  static void onWorld(Consumer<Communicator> program) {
    try (Session session = Session.open()) {
      program.accept(session.world());
    }
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalStateException(otherwise);
    }
  }

  /** Rank 0 returns when it holds a message of rank 1, and a later one of rank 2. */
  private static void queueTwo(Communicator world, Data sent) {
    if (world.rank() == 0) {
      world.probe(1, DATA);
      world.send(0, 2, GO);
      world.probe(2, DATA);
    } else {
      if (world.rank() == 2) {
        world.recvInt(0, GO);
      }
      world.send(sent, 0, DATA);
    }
  }

  private static Data rankOf(Communicator world) {
    return Data.of(new int[] {world.rank()});
  }

  static final class OldestFirst {
    static void main() {
      onWorld(
          world -> {
            queueTwo(world, rankOf(world));
            if (world.rank() == 0) {
              int first = world.recvInt(ANY_SOURCE, DATA); // blamed
              world.recvInt(ANY_SOURCE, DATA);
              require(first == 1, "the first is " + first);
            }
          });
    }
  }

  static final class StolenMessage {
    static void main() {
      onWorld(
          world -> {
            queueTwo(world, rankOf(world));
            if (world.rank() == 0) {
              world.recvInt(ANY_SOURCE, DATA); // blamed
              world.recvInt(2, DATA);
            }
            world.barrier();
          });
    }
  }

  static final class WrongType {
    static void main() {
      onWorld(
          world -> {
            queueTwo(world, world.rank() == 2 ? Data.of(new float[1]) : rankOf(world));
            if (world.rank() == 0) {
              world.recvInt(ANY_SOURCE, DATA); // blamed
              world.recv(Data.of(new float[1]), ANY_SOURCE, DATA);
            }
          });
    }
  }

  static final class PrintsAsReceived {
    static void main() {
      onWorld(
          world -> {
            queueTwo(world, rankOf(world));
            for (int left = 2; world.rank() == 0 && left > 0; left--) {
              IO.println("from " + world.recvInt(ANY_SOURCE, DATA)); // blamed
            }
          });
    }
  }

  static final class HeadToHead {
    static void main() {
      onWorld(
          world -> {
            world.send(7, 1 - world.rank(), DATA); // blamed
            world.recvInt(1 - world.rank(), DATA);
          });
    }
  }

  static final class PollsForTheSecond {
    static void main() {
      onWorld(
          world -> {
            if (world.rank() == 1) {
              world.send(7, 0, DATA); // blamed
              world.send(0, 0, GO);
            } else {
              while (world.tryProbe(1, GO).isEmpty()) {
                Thread.onSpinWait();
              }
              world.recvInt(1, GO);
              world.recvInt(1, DATA);
            }
          });
    }
  }

  static final class SendAfterBcast {
    static void main() {
      onWorld(
          world -> {
            if (world.rank() == 1) {
              world.recvInt(0, GO);
            }
            world.bcast(7, 0); // blamed
            if (world.rank() == 0) {
              world.send(0, 1, GO);
            }
          });
    }
  }

  /** Rank 0 returns when it holds a message of rank 1, which a second has followed. */
  private static void queueOne(Communicator world) {
    if (world.rank() == 1) {
      Request sending = world.isend(rankOf(world), 0, DATA);
      world.send(0, 0, GO);
      sending.await();
    } else {
      world.recvInt(1, GO);
    }
  }

  static final class ProbesOnce {
    static void main() {
      onWorld(
          world -> {
            queueOne(world);
            if (world.rank() == 0) {
              Status status = world.tryProbe(1, DATA).orElseThrow(); // blamed
              world.recvInt(status.source(), DATA);
            }
          });
    }
  }

  static final class DrainsTooLittle {
    static void main() {
      onWorld(
          world -> {
            if (world.rank() == 1) {
              world.send(7, 0, DATA);
            } else {
              world.probe(1, DATA);
              while (world.tryProbe(1, DATA).isPresent()) { // blamed
                world.recvInt(1, DATA);
              }
            }
          });
    }
  }

  static final class LowestIndexFirst {
    static void main() {
      onWorld(
          world -> {
            if (world.rank() == 1) {
              world.send(1, 0, DATA);
              world.send(2, 0, DATA);
              world.send(0, 0, GO);
            } else {
              Request header = world.irecv(Data.of(new int[1]), 1, DATA);
              Request body = world.irecv(Data.of(new int[1]), 1, DATA);
              world.recvInt(1, GO);
              int index = Request.awaitAny(header, body).orElseThrow(); // blamed
              Request.awaitAll(header, body);
              require(index == 0, "the body has come before its header");
            }
          });
    }
  }

  /** In shared memory, a message is with its receiver by the time that its send returns. */
  static final class CancelsAfterHearsay {
    static void main() {
      onWorld(
          world -> {
            Request direct = world.rank() == 0 ? world.irecv(Data.of(new int[1]), 1, DATA) : null;
            world.barrier();
            switch (world.rank()) {
              case 1 -> {
                world.send(7, 0, DATA); // blamed
                world.send(0, 2, GO);
              }
              case 2 -> world.send(world.recvInt(1, GO), 0, GO);
              default -> {
                world.recvInt(2, GO);
                world.tryProbe(1, GO);
                direct.cancel();
                require(!direct.await().isCancelled(), "the news has overtaken the data");
              }
            }
            world.barrier();
          });
    }
  }

  static final class NotifiesBeforeFlush {
    static void main() {
      onWorld(
          world -> {
            try (Window window = Window.allocate(world, Datatype.INT, 1);
                Epoch _ = window.lockAll()) {
              if (world.rank() == 1) {
                window.at(0, 0).put(Data.of(new int[] {7})); // blamed
                world.send(0, 0, GO);
                world.recvInt(0, GO);
              } else {
                world.recvInt(1, GO);
                window.sync();
                int seen = window.segment().get(ValueLayout.JAVA_INT, 0);
                world.send(0, 1, GO);
                require(seen == 7, "the window holds " + seen);
              }
            }
          });
    }
  }

  /**
   * The only one that counts on time. Its first round leaves no code to be loaded in the second.
   */
  static final class SleepsToBeSecond {
    static void main() throws InterruptedException {
      try (Session session = Session.open()) {
        Communicator world = session.world();
        for (int round = 0; round < 2; round++) {
          world.barrier();
          if (world.rank() == 0) {
            int first = world.recvInt(ANY_SOURCE, DATA);
            world.recvInt(ANY_SOURCE, DATA);
            require(round == 0 || first == 1, "the sleeper is first");
          } else {
            Thread.sleep(world.rank() == 2 ? 300 * round : 0);
            world.send(world.rank(), 0, DATA); // blamed
          }
        }
      }
    }
  }

  static final class TrustsItsWorker {
    static void main() {
      onWorld(
          world -> {
            if (world.rank() == 1) {
              world.send(7, 0, DATA); // blamed
            } else {
              world.recvInt(1, DATA);
            }
          });
    }
  }

  static final class ForgetsLostWork {
    static void main() {
      int[] missing = {0};
      onWorld(
          world -> {
            if (world.rank() == 1) {
              world.send(7, 0, DATA); // blamed
            } else {
              try {
                world.recvInt(1, DATA);
              } catch (MpiException died) {
                missing[0]++;
              }
            }
          });
      System.exit(missing[0] == 0 ? 0 : 4);
    }
  }
}
