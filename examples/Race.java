import dev.weft.mpi.*;

/**
 * A wrong program that nearly always works. Rank 0 takes it for granted that rank 1's message comes
 * first, since rank 2 sends only after rank 1 has. Try: weft check -n 3 examples/Race.java
 */
void main() {
  try (Session session = Session.open()) {
    Communicator world = session.world();
    switch (world.rank()) {
      case 0 -> {
        int first = world.recvInt(Communicator.ANY_SOURCE, 0);
        int second = world.recvInt(2, 0);
        IO.println("received " + first + " and then " + second);
      }
      case 1 -> {
        world.send(1, 0, 0);
        world.send(1, 2, 0);
      }
      case 2 -> world.send(world.recvInt(1, 0) + 1, 0, 0);
      default -> {}
    }
  }
}
