package dev.weft.tests.networks;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Request;
import dev.weft.mpi.Session;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Ranks 0 and 2 trade large messages with rank 1 until it is lost, and then with each other. */
final class Traffic {
  private static final int BYTES = 4 << 20;

  private Traffic() {}

  public static void main(String[] arguments) {
    try (Session session = Session.open()) {
      Communicator world = session.world();
      MemorySegment out = Arena.ofAuto().allocate(BYTES).fill((byte) 7);
      MemorySegment in = Arena.ofAuto().allocate(BYTES);
      try {
        for (int round = 0; ; round++) {
          for (int other : world.rank() == 1 ? List.of(0, 2) : List.of(1)) {
            trade(world, other, out, in);
          }
          if (round == 2 && world.rank() == 2) {
            System.out.println("met");
          }
        }
      } catch (MpiException death) {
        if (world.rank() != 1) {
          MemorySegment fresh = Arena.ofAuto().allocate(BYTES);
          trade(world, 2 - world.rank(), out, fresh);
          System.out.println(fresh.mismatch(out) < 0 ? "go on" : "wrong bytes");
        }
      }
    }
  }

  private static void trade(Communicator world, int other, MemorySegment out, MemorySegment in) {
    Request send = world.isend(Data.of(out), other, 0);
    world.recv(Data.of(in), other, 0);
    send.await();
  }
}
