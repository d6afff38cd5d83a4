import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Group;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Session;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

// Counts the primes below a limit, and loses no chunk when workers die. Rank 0 hands the chunks
// out, and gives that of a dead worker to another. Worker 1 drops dead at its first chunk.
//
//   weft run -n 4 --survive examples/Farm.java [LIMIT]

static final long CHUNK = 100_000;
static final long STOP = -1;
static final int TAG = 0;

void main(String[] args) {
  long limit = args.length > 0 ? Long.parseLong(args[0]) : 5_000_000;

  try (Session session = Session.open()) {
    Communicator world = session.world();
    if (world.rank() == 0) {
      IO.println("there are " + manage(world, limit) + " primes below " + limit);
    } else {
      work(world, limit);
    }
  }
}

long manage(Communicator world, long limit) {
  Deque<Long> chunks = new ArrayDeque<>();
  LongStream.iterate(0, from -> from < limit, from -> from + CHUNK).forEach(chunks::add);
  Deque<Integer> idle = new ArrayDeque<>();
  for (int worker = 1; worker < world.size(); worker++) {
    idle.add(worker);
  }
  Map<Integer, Long> busy = new HashMap<>();
  long primes = 0;

  while (!busy.isEmpty() || !(chunks.isEmpty() || idle.isEmpty())) {
    try {
      while (!chunks.isEmpty() && !idle.isEmpty()) {
        int worker = idle.remove();
        busy.put(worker, chunks.remove());
        world.send(busy.get(worker), worker, TAG);
      }
      long[] found = new long[1];
      int worker = world.recv(Data.of(found), Communicator.ANY_SOURCE, TAG).source();
      // A worker's last answer may be received after its chunk has gone to another.
      if (busy.remove(worker) != null) {
        primes += found[0];
        idle.add(worker);
      }
    } catch (MpiException failure) {
      rethrowUnlessDeath(failure);
      Group dead = world.acknowledgeFailed();
      for (int i = 0; i < dead.size(); i++) {
        int worker = dead.translate(i, world.group()).orElseThrow();
        if (busy.containsKey(worker)) {
          IO.println("worker " + worker + " has died, so its chunk goes to another");
          chunks.add(busy.remove(worker));
        }
      }
    }
  }

  for (int worker : idle) {
    try {
      world.send(STOP, worker, TAG);
    } catch (MpiException failure) {
      rethrowUnlessDeath(failure);
    }
  }
  // Chunks are left only if no worker is.
  return primes + chunks.stream().mapToLong(from -> count(from, limit)).sum();
}

void work(Communicator world, long limit) {
  for (long from; (from = world.recvLong(0, TAG)) != STOP; ) {
    if (world.rank() == 1) {
      Runtime.getRuntime().halt(9);
    }
    world.send(count(from, limit), 0, TAG);
  }
}

void rethrowUnlessDeath(MpiException failure) {
  if (failure.errorClass() != ErrorClass.PEER_DIED) {
    throw failure;
  }
}

long count(long from, long limit) {
  return LongStream.range(from, Math.min(from + CHUNK, limit)).filter(this::isPrime).count();
}

boolean isPrime(long n) {
  return n > 1 && LongStream.rangeClosed(2, (long) Math.sqrt(n)).noneMatch(d -> n % d == 0);
}
