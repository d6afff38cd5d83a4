package dev.weft.tests.fabric;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.weft.fabric.CompletionQueue;
import dev.weft.fabric.Endpoint;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.RemoteRegion;
import dev.weft.fabric.Request;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Restarted requests make no garbage. It is measured in a JVM that has done nothing else. */
class AllocationTest {
  private static final int ROUNDS = 2000;

  @ParameterizedTest
  @ValueSource(strings = {"shm", "tcp"})
  void restartsAndPolls(String transport) {
    List<String> options = List.of(PlainJava.NATIVE_ACCESS, "-Dweft.transport=" + transport);
    String bytes = PlainJava.program(options, Restarts.class).run().expect(0).stdout().strip();
    assertThat(Long.parseLong(bytes)).as("bytes in %d rounds", ROUNDS).isLessThan(ROUNDS);
  }

  /** One thread drives both endpoints, and prints what it allocated in its last batch. */
  static final class Restarts {
    private Restarts() {}

    public static void main(String[] arguments) {
      try (Endpoint alice = Endpoint.open();
          Endpoint bob = Endpoint.open()) {
        Peer peer = alice.peer(bob.address());
        RemoteRegion remote = peer.region(bob.register(word()).key());
        CompletionQueue queue = bob.newCompletionQueue();
        Request receive = bob.receive(word(), Match.tag(1)).reportTo(queue);
        Request[] requests = {
          remote.put(0, word()),
          remote.get(0, word()),
          remote.getAndAdd(0, 1),
          peer.flush(),
          peer.send(word(), 1)
        };
        CompletionQueue empty = bob.newCompletionQueue();
        Runnable round =
            () -> {
              for (Request request : requests) {
                while (!request.isDone()) {
                  empty.poll();
                }
                request.await();
              }
              while (queue.poll() == null) {}
              receive.restart();
              for (Request request : requests) {
                request.restart();
              }
            };

        // Until the compiler has been at work there is garbage, so one clean batch is the proof.
        long bytes = Long.MAX_VALUE;
        for (int batch = 0; batch < 100 && bytes >= ROUNDS; batch++) {
          bytes = garbageOf(round);
        }
        IO.println(bytes);
      }
    }

    private static MemorySegment word() {
      return Arena.ofAuto().allocate(JAVA_LONG);
    }

    private static long garbageOf(Runnable round) {
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < ROUNDS; i++) {
        round.run();
      }
      return threads.getCurrentThreadAllocatedBytes() - before;
    }
  }
}
