package dev.weft.tests.transports;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Session;
import dev.weft.tests.Running;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A rank that swaps large messages with every other, says who it is, and swaps again once rank 0's
 * input has ended. Its arguments are system calls to forbid first.
 */
final class AllPairs {
  private static final int LENGTH = 5 << 20;

  private AllPairs() {}

  /** What a rank says between the rounds. It maps its own inbox, and one for each peer over shm. */
  record Rank(int rank, long pid, int inboxes) {
    static List<Rank> parse(String output) {
      return output
          .lines()
          .sorted()
          .map(line -> line.split(" "))
          .map(
              words ->
                  new Rank(
                      Integer.parseInt(words[0]),
                      Long.parseLong(words[1]),
                      Integer.parseInt(words[2])))
          .toList();
    }

    static List<Rank> await(Running job, int ranks) {
      return parse(job.awaitStdout(text -> text.endsWith("\n") && text.lines().count() == ranks));
    }
  }

  public static void main(String[] args) throws Throwable {
    for (String call : args) {
      Seccomp.forbid(call);
    }
    try (Session session = Session.open()) {
      Communicator world = session.world();
      swap(world);
      long inboxes =
          Files.readAllLines(Path.of("/proc/self/maps")).stream()
              .filter(line -> line.contains("weft-inbox"))
              .count();
      System.out.println(world.rank() + " " + ProcessHandle.current().pid() + " " + inboxes);
      if (world.rank() == 0) {
        Programs.awaitEndOfInput();
      }
      swap(world);
    }
  }

  private static void swap(Communicator world) {
    MemorySegment sent = Programs.sample(LENGTH + world.rank());
    for (int step = 1; step < world.size(); step++) {
      int source = Math.floorMod(world.rank() - step, world.size());
      MemorySegment room = Programs.room(LENGTH + source);
      world.sendRecv(
          Data.of(sent), (world.rank() + step) % world.size(), 0, Data.of(room), source, 0);
      if (room.mismatch(Programs.sample(LENGTH + source)) >= 0) {
        throw new AssertionError("wrong bytes from rank " + source);
      }
    }
  }
}
