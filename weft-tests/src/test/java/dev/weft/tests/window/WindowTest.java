package dev.weft.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.ranks.Garbage;
import dev.weft.tests.ranks.Job;
import java.util.BitSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Windows, on each transport and with the smallest queues. */
class WindowTest {
  private static final String QUICK = "-XX:TieredStopAtLevel=1";
  private static final String TCP = "--transport tcp";

  @TestFactory
  Stream<DynamicNode> theNewApi() {
    return onEachTransport(Job.ofNewApi(4))
        .map(
            job ->
                job.run(
                    Calls.class,
                    Locking.class,
                    Threads.class,
                    BadCalls.class,
                    RandomAccesses.class));
  }

  @TestFactory
  Stream<DynamicNode> theDialect() {
    return onEachTransport(Job.ofDialect(3))
        .map(job -> job.run(DialectCalls.class, DialectHandles.class));
  }

  @TestFactory
  Stream<DynamicNode> theSmallestCredits() {
    return Stream.of(Job.STARVED, Job.SCARCE, TCP + " --tcp-buffer 1K --unexpected-budget 0")
        .map(
            flags -> Job.ofNewApi(3).with(QUICK).with(flags).run(Sums.class, RandomAccesses.class));
  }

  @TestFactory
  DynamicNode oneRank() {
    return Job.ofNewApi(1).with(QUICK).run(RandomAccesses.class);
  }

  @TestFactory
  DynamicNode twoHosts() {
    return Job.ofNewApi(3).with(QUICK).onHosts("0,0,1").run(TwoHosts.class);
  }

  @TestFactory
  DynamicNode aSmallHeap() {
    return Job.ofNewApi(2).with("-Xmx24m -XX:MaxDirectMemorySize=4m").run(Bounds.class);
  }

  @TestFactory
  DynamicNode allocation() {
    return Job.ofNewApi(2).with(Garbage.COMPILE_FIRST).run(Allocation.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--transport shm", TCP})
  void aRankThatHasLeftFailsTheCallsThatWaitForIt(String transport) {
    Result result =
        Job.ofNewApi(3).with(QUICK).with(transport).command(Leaver.class, "close").run();
    assertThat(result.expect(0).lines()).containsExactly("refused", "refused");
  }

  @Test
  void aHolderThatDiesEndsTheJob() {
    Result result = Job.ofNewApi(3).with(QUICK).command(Leaver.class, "halt").run();
    assertThat(result.expect(7).stderr()).contains("rank 1");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void theWorkCounter(int ranks) {
    int limit = 123_457;
    BitSet composite = new BitSet();
    for (int n = 2; n * n < limit; n++) {
      for (int multiple = n * n; multiple < limit; multiple += n) {
        composite.set(multiple);
      }
    }
    Result result = Command.weft("run", "-n", ranks, "examples/WorkCounter.java", limit).run();
    assertThat(result.expect(0).lines())
        .containsExactly(
            "there are " + (limit - 2 - composite.cardinality()) + " primes below " + limit);
  }

  private static Stream<Job> onEachTransport(Job job) {
    return Stream.of("--transport shm", TCP).map(job.with(QUICK)::with);
  }
}
