package dev.weft.tests.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Api;
import dev.weft.tests.ranks.Block;
import dev.weft.tests.ranks.Combine;
import dev.weft.tests.ranks.Memory;
import dev.weft.tests.ranks.Scenario;
import dev.weft.tests.ranks.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Many threads of two ranks in the library at once. */
record Threads(Api api) {
  @Scenario
  void platformAndVirtualThreadsExchangeMessages() throws Exception {
    inThreads(40, this::converse);
  }

  @Scenario
  void threadsRunCollectivesOnTheirOwnCommunicators() throws Exception {
    List<Api> copies = Stream.generate(api::dup).limit(8).toList();
    inThreads(
        copies.size(),
        thread -> {
          for (int count : List.of(1, 100, 5_000)) {
            new ReductionCheck(
                    copies.get(thread),
                    Type.LONG,
                    count + thread,
                    Memory.ARRAY,
                    Memory.CONFINED_SEGMENT)
                .all(Combine.SUM, 0);
          }
        });
  }

  @Scenario
  void anInterruptIsKeptAndBreaksNoCall() throws Exception {
    inThreads(
        4,
        thread -> {
          Thread.currentThread().interrupt();
          converse(thread);
          assertThat(Thread.interrupted()).isTrue();
        });
  }

  private void converse(int thread) {
    int peer = 1 - api.rank();
    List<Memory> kinds = List.of(Memory.ARRAY, Memory.CONFINED_SEGMENT, Memory.DIRECT_BYTES);
    for (int turn = 0; turn < 20; turn++) {
      byte[] values = Type.INT.random(thread * 100L + turn, turn % 7 == 0 ? 9_000 : turn);
      boolean sends = turn % 2 == api.rank();
      Block block =
          kinds.get(turn % 3).holding(api, Type.INT, sends ? values : new byte[values.length]);
      if (sends) {
        api.send(block, peer, thread);
      } else {
        api.recv(block, peer, thread);
      }
      block.assertHolds(values, "thread " + thread);
    }
  }

  /** Every fourth is a platform thread, and the rest are virtual. */
  private static void inThreads(int count, Consumer<Integer> body) throws Exception {
    List<CompletableFuture<Void>> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int number = i;
      Thread.Builder builder = i % 4 == 0 ? Thread.ofPlatform() : Thread.ofVirtual();
      threads.add(CompletableFuture.runAsync(() -> body.accept(number), builder::start));
    }
    for (CompletableFuture<Void> thread : threads) {
      thread.get();
    }
  }
}
