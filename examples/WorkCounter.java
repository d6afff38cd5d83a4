import dev.weft.mpi.Communicator;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.Op;
import dev.weft.mpi.RemoteData;
import dev.weft.mpi.Session;
import dev.weft.mpi.Window;
import java.util.stream.LongStream;

// Counts the primes below a limit. Some chunks take longer than others, so each rank takes the next
// from a counter at rank 0 whenever it is free. Rank 0 works too: nobody has to serve the counter.
//
//   weft run -n 4 examples/WorkCounter.java [LIMIT]

static final long CHUNK = 10_000;

void main(String[] args) {
  long limit = args.length > 0 ? Long.parseLong(args[0]) : 5_000_000;

  try (Session session = Session.open()) {
    Communicator world = session.world();

    long found = 0;
    try (Window window = Window.allocate(world, Datatype.LONG, world.rank() == 0 ? 1 : 0);
        Epoch _ = window.lockShared(0)) {
      RemoteData counter = window.at(0, 0);
      for (long from; (from = counter.fetchAndOp(CHUNK, Op.SUM)) < limit; ) {
        found +=
            LongStream.range(from, Math.min(from + CHUNK, limit)).filter(this::isPrime).count();
      }
    }
    long primes = world.allReduce(found, Op.SUM);

    if (world.rank() == 0) {
      IO.println("there are " + primes + " primes below " + limit);
    }
  }
}

boolean isPrime(long n) {
  return n > 1 && LongStream.rangeClosed(2, (long) Math.sqrt(n)).noneMatch(d -> n % d == 0);
}
