import dev.weft.mpi.Communicator;
import dev.weft.mpi.Session;

// Passes a token round a ring. Each rank adds its own number.
//
//   weft run -n 4 examples/Ring.java

static final int TOKEN = 1;

void main() {
  try (Session session = Session.open()) {
    Communicator world = session.world();
    int next = (world.rank() + 1) % world.size();
    int previous = (world.rank() + world.size() - 1) % world.size();

    if (world.rank() == 0) {
      world.send(0, next, TOKEN);
      IO.println("the token came back as " + world.recvInt(previous, TOKEN));
    } else {
      world.send(world.recvInt(previous, TOKEN) + world.rank(), next, TOKEN);
    }
  }
}
