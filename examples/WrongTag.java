import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Session;

// A mistake on purpose, to show what Weft says of it: the send and the receive differ in tag.
//
//   weft run -n 2 examples/WrongTag.java

void main() {
  try (Session session = Session.open()) {
    Communicator world = session.world();
    double[] halo = new double[256];
    if (world.rank() == 0) {
      world.send(Data.of(halo), 1, 7);
    } else if (world.rank() == 1) {
      world.recv(Data.of(halo), 0, 8);
    }
    world.barrier();
  }
}
