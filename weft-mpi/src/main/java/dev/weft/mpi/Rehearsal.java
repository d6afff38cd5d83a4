package dev.weft.mpi;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * The job from which {@code libexec/rehearse.sh} makes the ranks' AOT cache: a little of what most
 * programs do. It is in this jar because a cache serves only class paths that start with the one
 * that it was made with.
 */
final class Rehearsal {
  private Rehearsal() {}

  /** With an argument it also waits, which only a JVM that is being recorded need do. */
  public static void main(String[] args) {
    try (Session session = Session.open();
        Communicator copy = session.world().dup();
        Arena arena = Arena.ofConfined()) {
      for (int count : List.of(1, 20_000)) {
        exchange(copy, Data.of(new byte[count]));
        exchange(copy, Data.of(new int[count]));
        exchange(copy, Data.of(new double[count]));
        exchange(copy, Data.of(ByteBuffer.allocateDirect(count * Long.BYTES).asLongBuffer()));
        exchange(copy, Data.of(arena.allocate(count)));
      }
      if (args.length > 0) {
        takeTurnsToBeLate(copy);
      }
      copy.split(copy.rank() % 2).close();
      double sum = copy.allReduce(1.0, Op.SUM);
      System.out.printf(Locale.ROOT, "%s %d of %.1f%n", "rank", copy.rank(), sum);
    }
  }

  /** A rank that waits for more than a moment starts the diagnosis. */
  private static void takeTurnsToBeLate(Communicator ranks) {
    for (int late = 0; late < ranks.size(); late++) {
      Request receive = ranks.irecv(Data.of(new int[1]), ranks.rank(), 0);
      var _ = receive.await(Duration.ofMillis(late == ranks.rank() ? 500 : 1));
      ranks.send(0, ranks.rank(), 0);
      receive.await();
      ranks.barrier();
    }
  }

  private static void exchange(Communicator ranks, Data data) {
    int next = (ranks.rank() + 1) % ranks.size();
    int previous = (ranks.rank() + ranks.size() - 1) % ranks.size();
    Data other = Data.allocate(data.type(), data.count());
    Request receive = ranks.irecv(other, previous, 0);
    ranks.send(data, next, 0);
    receive.await();
    Request send = ranks.isend(other, next, 0);
    ranks.recv(data, Messaging.ANY_SOURCE, 0);
    Request.awaitAll(send);

    Data all = Data.allocate(data.type(), data.count() * ranks.size());
    ranks.bcast(data, 0);
    ranks.gather(data, all, 0);
    ranks.scatter(all, data, 0);
    ranks.allGather(data, all);
    ranks.reduce(data, other, Op.MAX, 0);
    ranks.allReduce(data, other, Op.MAX);
    ranks.barrier();
  }
}
